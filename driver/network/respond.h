/* The answer to one request. */
#pragma once

#include <event2/http.h>

#include "network/server.h"

/* Returns what was served, in `arena`; its `file` is null if that was no file. */
struct served respond(struct arena *arena, const struct server_options *options, struct evhttp_request *request);
