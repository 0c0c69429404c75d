/* The requests of a page and its workers: which are open, which failed, and which were blocked. */
#pragma once

#include "browser/events.h"
#include "browser/flags.h"
#include "measure/sample_log.h"
#include "network/router.h"

struct request {
    const char *id, *url, *session, *loader, *frame;
    double start_at, start_seconds, end_at, bytes, decoded_bytes;
    int status;
    size_t number; /* in the order in which they were made */
    bool ended;    /* or all that is waited for has come */
    bool open;     /* not ended, and to be waited for */
    bool counted;  /* part of the page's own loading */
    bool faulted, is_stream, is_html_image;
};

struct request_log {
    struct arena *arena;
    struct sample_log *log;
    const struct router *router;
    const struct browser_options *browser;
    bool offline;
    struct table intended_failures; /* the ids of the requests that a route failed */
    LIST(struct request *) all;
    struct table by_id;
    size_t open_count;
    double last_activity_ms;
    bool has_stream, heard_stream; /* a socket or an event stream was opened, and something came on it */
};

void requests_observe(struct request_log *requests, struct arena *scratch, const struct event *event);
bool request_is_for_icon(const char *resource_type, const char *url);
void requests_forget(struct request_log *requests);
/* Reports a fault, and returns true, if the URL's host is not allowed. */
bool requests_check_host(struct request_log *requests, struct arena *scratch, const char *address);
/* The page could not decode what came from this URL. `has_bytes` is false if that is not known. */
void requests_note_unusable(struct request_log *requests, const char *url, bool has_bytes);

/* The page has the response from this URL, and does not read its body. */
void requests_note_unread(struct request_log *requests, const char *url);

/* A worker could not load its script. */
void requests_worker_failed(struct request_log *requests, const char *url);
/* Such as "the request for /tiles/3/4/5.pbf never ended"; null if none is open. */
const char *requests_describe_open(const struct request_log *requests);
