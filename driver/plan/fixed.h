/* The plan of `run`: for each scenario, its warm-ups and then a fixed number of samples. */
#pragma once

#include "plan/job.h"

[[nodiscard]] bool plan_fixed(struct job *job, struct error *error);
[[nodiscard]] bool plan_fixed_scenario(struct job *job, struct site *site, const struct scenario *scenario,
                                       struct result *result, struct error *error);
[[nodiscard]] bool plan_fixed_samples(struct job *job, struct sampler *sampler, struct error *error);
/* The untimed passes that follow a series's samples: the frozen one and, for the candidate, the traced one. */
[[nodiscard]] bool plan_untimed_passes(struct job *job, struct sampler *sampler, struct result *result,
                                       struct error *error);
/* Runs the journey until it fails, reaches the snapshot (if not null) or ends, and leaves the page open until its
 * window is closed. */
[[nodiscard]] bool plan_hold_open(struct job *job, const struct scenario *scenario, const char *snapshot,
                                  struct error *error);
