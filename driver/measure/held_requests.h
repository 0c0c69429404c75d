/* The requests of the exact pass. Each is held until its turn, and they go out one at a time. */
#pragma once

#include "measure/interceptor.h"

/* What may be waiting for a request. */
enum held_role : int { HELD_FOR_DATA, HELD_FOR_RENDERING, HELD_FOR_A_WORKER };

struct held_request {
    const char *session, *id;
    const struct request *request; /* null if no event has named it */
    struct request_answer answer;
    double due_ms;        /* in page time */
    size_t frames_before; /* how many frames had run when it was made */
    enum held_role role;
};

struct held_requests {
    struct interceptor *interceptor;
    double latency_ms;
    bool ignores_delays;
    LIST(struct held_request) queue;
    const struct request *in_flight;
    LIST(const struct request *) overdue; /* those that were not waited for to their end */
};

/* Queues the requests that have been made since the last call, and drops those that the page has cancelled. */
void held_take_arrivals(struct held_requests *held, const struct tab *tab, double now_ms, size_t frames);

/* The request that is due first, or null. */
const struct held_request *held_next(const struct held_requests *held);

bool held_has(const struct held_requests *held, enum held_role role);

/* Lets that request go. */
void held_release_next(struct held_requests *held, struct tab *tab);

/* Until the request that was let go has ended, or has left the browser idle for too long. */
[[nodiscard]] bool held_await_flight(struct held_requests *held, struct tab *tab, struct error *error);
