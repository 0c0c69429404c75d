/* Pauses the requests that the router, the recorder or the exact pass needs to see, and answers them. */
#pragma once

#include "browser/tab.h"
#include "measure/requests.h"
#include "network/recorder.h"

struct realm;

/* A request that the browser has paused. */
struct paused_request {
    const char *session;
    struct paused_event paused;
};

struct interceptor {
    struct arena *arena;
    struct router router;
    struct recorder *recorder; /* null unless the page is being recorded */
    struct request_log *requests;
    struct realm *const *top; /* where the page keeps its top document */
    bool holds;               /* the page's requests are not answered, but put into `arrivals` */
    LIST(struct paused_request) arrivals;
};

void interceptor_prepare_target(struct interceptor *interceptor, struct tab *tab, const char *session,
                                enum target_kind kind);
void interceptor_observe(struct interceptor *interceptor, struct tab *tab, struct arena *scratch,
                         const struct event *event);

/* What is to become of a request. Ask once for each. */
struct request_answer interceptor_decide(struct interceptor *interceptor, struct arena *arena,
                                         const struct paused_event *paused);
