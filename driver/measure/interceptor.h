/* Pauses the requests that the router or the recorder needs to see, and answers them. */
#pragma once

#include "browser/tab.h"
#include "measure/requests.h"
#include "network/recorder.h"

struct interceptor {
    struct arena *arena;
    struct router router;
    struct recorder *recorder; /* null unless the page is being recorded */
    struct request_log *requests;
};

void interceptor_prepare_target(struct interceptor *interceptor, struct tab *tab, const char *session);
void interceptor_observe(struct interceptor *interceptor, struct tab *tab, struct arena *scratch,
                         const struct event *event);
