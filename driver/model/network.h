/* What a scenario puts in place of the network: recordings, routes and scripted feeds. */
#pragma once

#include "base/json.h"
#include "base/list.h"

/* Changes what happens to the requests whose URL matches. */
struct route {
    const char *url;
    const char *folder; /* serves them from here; `url` is then a prefix */
    bool empty;         /* answers with nothing */
    bool drop;
    int status;
    double delay_ms;
    int times; /* only the first so many; 0 for all */
};

/* Whether the route makes a request fail on purpose. */
static inline bool route_is_fault(const struct route *route)
{
    return route->drop || route->status;
}

/* A request that the browser has paused. */
struct request_head {
    const char *url, *method;
    const char *resource_type; /* the browser's name for it, such as "Document" or "Image" */
    pair_list headers;
    const char *body; /* null if it has none */
};

struct response_head {
    int status; /* 0 if the request failed */
    const char *status_text;
    pair_list headers;
};

enum answer_kind : int { ANSWER_GO_ON, ANSWER_FULFIL, ANSWER_RESET, ANSWER_ABORT };

/* What becomes of a paused request. */
struct request_answer {
    enum answer_kind kind;
    double delay_ms;
    pair_list headers;  /* of the request that goes on, or of the response */
    const char *url;    /* where it goes instead, or null */
    int status;         /* of the response */
    const char *base64; /* its body */
    bool is_fault;      /* a route makes it fail on purpose */
    bool is_missing;    /* the recording should have had it */
};

struct feed_message {
    const cJSON *data;
    const char *id, *event;
    double after_ms;
};

constexpr int FEED_REFUSAL_STATUS = 503;

struct feed_connection {
    bool refuse, close;
    LIST(struct feed_message) messages;
};

/* The nth connection to `path` plays the nth script, and later ones the last. */
struct feed {
    const char *path, *file;
    LIST(struct feed_connection) connections;
};
typedef LIST(struct feed) feed_list;

struct replay {
    const char *har;
    string_list ignore_params, same_origin;
    const char *scenario;      /* the id of the one that it belongs to */
    const struct har *archive; /* once it is loaded */
};
