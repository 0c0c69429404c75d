/* The files that `score` reads, but for test records and coverage. */
#pragma once

#include "ci/score/score.h"

constexpr int LEAST_SAMPLES = 30;

extern const struct shape score_plan_shape, code_facts_shape;

[[nodiscard]] struct score_plan *score_plan_open(struct arena *arena, const char *path, struct error *error);
/* An earlier score of the same package, with all its parts: the file, or the folder that holds it. */
[[nodiscard]] const struct score *score_baseline_open(struct arena *arena, const char *path,
                                                      const struct score_plan *plan, struct error *error);
#define SCORE_FILE "score.json"
