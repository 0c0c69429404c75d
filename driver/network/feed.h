/* Plays a scripted feed on one connection, as server-sent events or over a websocket. */
#pragma once

#include <event2/http.h>

#include "model/network.h"

/* Takes over the request and its connection. The script must outlive the server. */
void feed_play(struct evhttp_request *request, const struct feed_connection *script);
