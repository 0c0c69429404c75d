/* How a journey waits for its page. The steps are the same in every pass; only this differs. */
#pragma once

#include "measure/phases.h"

struct pacer;
typedef bool pacer_wait(struct pacer *pacer, struct error *error);

struct pacer_methods {
    /* After a navigation: until `ready` holds, or with null until the page is quiet. With `needs_frame`, also for the
     * new document's first frame, unless none seems to be coming. */
    bool (*load)(struct pacer *pacer, const struct condition *ready, bool needs_frame, struct error *error);
    bool (*condition)(struct pacer *pacer, const struct condition *condition, struct error *error);
    bool (*pause)(struct pacer *pacer, double ms, struct error *error);
    /* Until nothing has been drawn or loaded for the scenario's quiet window, and no short timer is pending. */
    pacer_wait *quiet;
    /* Until no request is open and a frame has gone by with no drawing: the least that a screenshot needs. */
    pacer_wait *still;
};

struct pacer {
    const struct pacer_methods *methods;
    struct page *page;
    struct phases *phases;
    bool animated;              /* the page has been found never to stop drawing */
    const char **animates_from; /* the label of the phase in which earlier samples found that, if they did */
};
