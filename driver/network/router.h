/* Decides what becomes of the requests that do not simply go where they are sent: added headers, routes and replay. */
#pragma once

#include "network/replay.h"

/* On each origin whose databases are to be restored, an empty page that no server is asked for. */
#define ROUTER_BLANK_PATH "/.framegate-blank"

/* For one page load. */
struct router {
    const struct site *site;
    const struct settings *settings;
    struct replayer replayer;
    int *route_uses; /* by route */
};

/* `origin` is the page's. */
struct router router_new(struct arena *arena, const struct site *site, const struct settings *settings,
                         const char *origin);
/* The beginnings of the URLs that have to be paused, with * for any text. */
string_list router_patterns(const struct router *router, struct arena *arena);
struct request_answer router_answer(struct router *router, struct arena *arena, const struct request_head *request);

/* Whether a request to this URL never reaches its host. */
bool router_stands_in(const struct router *router, struct arena *scratch, const char *url);
/* Whether this is a feed's connection, which its script may have refused. `status` is the HTTP response's. */
bool router_refuses(const struct router *router, const char *url, int status);
/* A route that injects a fault or a delay and has matched no request, or null. */
const struct route *router_unused_route(const struct router *router);
