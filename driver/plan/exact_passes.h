/* The exact pass of a scenario, and the second one that confirms a difference. */
#pragma once

#include "plan/job.h"

/* Whether the scenario gets an exact pass in this job. */
bool plan_has_exact_pass(const struct job *job, const struct scenario *scenario);

[[nodiscard]] bool plan_exact_pass(struct job *job, struct sampler *sampler, struct error *error);

/* If the pass's pictures or counts would warn or fail, takes another of each build, to see whether it agrees with
 * itself. `old` may be null. `is_decided` gets whether the two builds then differ enough to fail, whatever the times.
 */
[[nodiscard]] bool plan_confirm_pass(struct job *job, struct result *result, struct sampler *old, struct sampler *new,
                                     bool *is_decided, struct error *error);

/* For a series that gets no timed samples: its exact pass is its one sample. */
void plan_let_pass_stand(struct arena *arena, struct series *series);

/* Whether the exact passes of the result's two builds show that the new one does no more work. */
bool plan_work_is_equal(const struct job *job, const struct result *result, const struct scenario *scenario);
