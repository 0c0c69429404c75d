/* The conversations with each kind of live service. */
#pragma once

#include "ci/live/live.h"
#include "network/http_client.h"

struct probe {
    struct arena *arena;
    const struct live_target *target;
    struct observation *seen;
    struct http_request request; /* the pattern of each */
    struct http_response last;
    const char *query;   /* the URL that gave one feature */
    struct error *error; /* an ERROR_SUBJECT fails the target */
};

/* Records the requests and the shape checks, and stops at the first that fails. */
bool services_probe(struct probe *probe);
/* A query has no set order, so an old feature proves nothing. If the one found is too old, asks for a recent one. */
bool services_seek_recent(struct probe *probe);
