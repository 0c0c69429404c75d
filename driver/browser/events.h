/* What a tab's targets report, as structs. Strings are never null, and last only as long as the observer's call. */
#pragma once

#include "base/buffer.h"
#include "model/network.h"

enum event_kind : int {
    EVENT_TARGET_GONE,
    EVENT_TARGET_CRASHED,
    EVENT_CONTEXT_GONE,   /* script: with a context_id of 0, all of the session's */
    EVENT_BINDING_CALLED, /* script */
    EVENT_DOCUMENT_GONE,  /* document */
    EVENT_CONSOLE_ERROR,  /* message, whose type is "error" or "assert" */
    EVENT_EXCEPTION,      /* message */
    EVENT_NULL_THROWN,    /* message */
    EVENT_GL_ERROR,       /* message */
    EVENT_BROWSER_ERROR,  /* message */
    EVENT_FONT_UNUSABLE,  /* message, whose source is the font */
    EVENT_DIALOG,         /* message */
    EVENT_REQUEST_SENT,   /* request, down to EVENT_CONNECTION */
    EVENT_RESPONSE,
    EVENT_RESPONSE_STATUS, /* also of a response that the page is not allowed to see */
    EVENT_RESPONSE_DATA,
    EVENT_REQUEST_FINISHED,
    EVENT_REQUEST_FAILED,
    EVENT_SOCKET_OPENED,
    EVENT_SOCKET_FAILED,
    EVENT_SOCKET_MESSAGE,  /* or one of an event stream */
    EVENT_CONNECTION,      /* of another kind, of which only the URL is known */
    EVENT_REQUEST_PAUSED,  /* paused */
    EVENT_RESPONSE_PAUSED, /* paused */
    EVENT_TRACE_DATA,      /* trace_events */
    EVENT_TRACE_COMPLETE,
    EVENT_SCREEN_FRAME, /* screen */
};

enum request_failure : int { FAILURE_NETWORK, FAILURE_CORS, FAILURE_BLOCKED, FAILURE_POLICY, FAILURE_CANCELLED };

struct request_event {
    const char *id, *url, *loader, *frame;
    const char *resource_type, *media_type;
    double wall_at, seconds; /* milliseconds since 1970, and the browser's monotonic clock */
    double bytes;
    int status;
    enum request_failure failure;
    const char *problem;
};

struct paused_event {
    const char *id;         /* by which it is answered */
    const char *request_id; /* as in its request events */
    struct request_head request;
    struct response_head response;
};

struct event {
    enum event_kind kind;
    const char *session; /* one of the tab's own strings */
    union {
        struct {
            int context_id;
            const char *payload;
        } script;
        struct {
            const char *frame, *next_loader; /* the latter is null if the frame is gone too */
        } document;
        struct {
            const char *type, *text, *source;
            string_list stack;
        } message;
        struct request_event request;
        struct paused_event paused;
        const cJSON *trace_events;
        struct {
            struct bytes jpeg;
            double at;
            int id;
        } screen;
    };
};

static inline bool event_is_of_request(const struct event *event)
{
    return event->kind >= EVENT_REQUEST_SENT && event->kind <= EVENT_CONNECTION;
}

/* False for what is of no interest. */
bool event_decode(struct arena *arena, const char *method, const cJSON *params, struct event *event);
