/* The plan of `run --watch`: round after round in one browser, the exact pass of the pages whose files changed. */
#pragma once

#include "plan/job.h"

struct watch_listener {
    /* Finishes the job of a round. */
    void (*finish)(struct job *job);
    /* Told of a fault that the next edit may mend. */
    void (*complain)(const struct error *error);
    void (*waiting)(void);
};

/* Goes on until a signal comes, the machine is at fault, or the input is bad from the start. `error` says which. */
void plan_watch(struct arena *arena, const char *target, const struct job_options *options,
                const struct watch_listener *listener, struct error *error);
