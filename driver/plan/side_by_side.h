/* Measures several scenarios at once. Only exact passes may be taken so: they cannot disturb one another. */
#pragma once

#include "plan/job.h"

constexpr size_t MAX_SITES = 2;

struct shared_work {
    /* The job's open sites, the rest null. Each thread gets the like of them. */
    struct site *sites[MAX_SITES];
    /* Fills the scenario's result, with a thread's own job and sites. */
    bool (*measure)(struct job *job, struct site *const sites[], const struct scenario *scenario, struct result *result,
                    const void *plan, struct error *error);
    const void *plan;
};

/* Measures every scenario of the job: side by side if it is a quick one, and otherwise one after another. */
[[nodiscard]] bool plan_each_scenario(struct job *job, const struct shared_work *work, struct error *error);
