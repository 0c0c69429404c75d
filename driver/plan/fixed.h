/* The plan of `run`: for each scenario, its exact pass, its further warm-ups, and a fixed number of samples. */
#pragma once

#include "plan/job.h"

[[nodiscard]] bool plan_fixed(struct job *job, struct error *error);
[[nodiscard]] bool plan_fixed_scenario(struct job *job, struct site *site, const struct scenario *scenario,
                                       struct result *result, struct error *error);

/* The warm-ups that no exact pass has stood in for, and the timed samples. */
[[nodiscard]] bool plan_fixed_samples(struct job *job, struct sampler *sampler, struct error *error);

/* After the candidate's last sample: its trace if one was asked for, and the checks of its snapshots. */
[[nodiscard]] bool plan_end_scenario(struct job *job, struct sampler *sampler, struct result *result,
                                     struct error *error);

/* Runs the journey until it fails, reaches the snapshot (if not null) or ends, and leaves the page open until its
 * window is closed. */
[[nodiscard]] bool plan_hold_open(struct job *job, const struct scenario *scenario, const char *snapshot,
                                  struct error *error);
/* plan_fixed_scenario, for a caller that wants to know what the sampler saw. */
[[nodiscard]] bool plan_fixed_with_sampler(struct job *job, struct sampler *sampler, struct result *result,
                                           struct error *error);
