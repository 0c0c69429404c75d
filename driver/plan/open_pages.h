/* Times a step that has `undo` with both builds open, so that a sample costs the step and not a load. */
#pragma once

#include "plan/job.h"
#include "stats/sequential.h"

enum : int { OLD, CANDIDATE };

/* One scenario's two builds, and how their turns are taken and judged. */
struct contest {
    struct job *job;
    struct result *result;
    struct sampler *samplers[2];
    struct turn_order order;
    struct sequential_rule rule;
    double max_seconds;
};

/* How many of the scenario's steps this would time. */
int open_pages_count_steps(const struct contest *contest);

/* After the exact passes: times each such step until one is slower, which `is_slower` then says. A failure of the
 * candidate becomes a sample of its series. */
[[nodiscard]] bool open_pages_measure(const struct contest *contest, bool *is_slower, struct error *error);

/* At the end of the scenario: lists the times that were not taken as left out. */
void open_pages_note_unmeasured(const struct contest *contest);
