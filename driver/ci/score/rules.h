/* The rules of the definition-of-done score. Each part adds its checks to the score's checklist. */
#pragma once

#include "ci/score/score.h"

struct behavioral *score_new_behavioral(struct arena *arena, int confidence);
/* Fails for too few tests, a test without a category, or a pattern without a test. */
[[nodiscard]] bool score_count_tests(struct arena *arena, struct behavioral *behavioral, const struct suite *suite,
                                     const test_records *records, struct error *error);

/* A category with too few tests to pass is rejected before any statistics, and the part stays unscored. */
void score_behavioral(struct arena *arena, struct score *score, struct behavioral *behavioral);
/* The targets have their samples, mean and variation. `baseline` may be null, here and below. */
void score_performance(struct arena *arena, struct score *score, struct performance *performance,
                       const struct score *baseline);
void score_quality(struct arena *arena, struct score *score, const struct code_facts *facts, double coverage,
                   struct provenance provenance);
/* Finds the regressions, and combines the parts if all are there. */
void score_conclude(struct arena *arena, struct score *score, const struct score *baseline);
