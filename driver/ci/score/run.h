/* The plan of `score`: it runs every suite, benchmark and collector itself. */
#pragma once

#include "ci/score/score.h"
#include "plan/job.h"

/* Each corpus's artifact goes into a folder under `options->output`. `baseline` may be null. What cannot be measured
 * fails the score, and is no error. */
[[nodiscard]] struct score *plan_score(struct arena *arena, const struct score_plan *plan, const struct score *baseline,
                                       const struct job_options *options, struct error *error);
