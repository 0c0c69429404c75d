/* The answer to one request. */
#pragma once

#include <event2/http.h>
#include <stdint.h>

#include "model/network.h"
#include "network/mounts.h"

struct server_options {
    mount_list mounts;
    int port;                /* 0 for any free one */
    const char *fallback;    /* the URL path that answers navigations to missing files, or null */
    const char *route_query; /* ends the URLs that routes lead to, and lets any origin read them; or null */
    bool cross_origin_isolated;
    feed_list feeds;
    size_t *feed_connections; /* how many each has had */
};

#define SERVED_PART_MARK "#"

/* Bytes of a file that went out. */
struct served {
    const char *url; /* the decoded path, and for a part of the file #bytes=FIRST-LAST */
    const char *file;
    uint64_t offset, length;
    const char *version; /* changes when the file does */
};

/* Returns what was served, in `arena`; its `file` is null if that was no file. */
struct served respond(struct arena *arena, const struct server_options *options, struct evhttp_request *request);
