/* The verdicts. Each gate reads a report and adds items to it, and touches nothing else. */
#pragma once

#include "model/report.h"

/* Applies every gate. */
void judge_report(struct arena *arena, struct report *report, const struct budgets *budgets);

/* The medians and the spread are within their bounds, and budgets and scenarios match up. */
void judge_budgets(struct arena *arena, struct report *report, const struct budgets *budgets);
/* Its pixel checks found nothing. */
void judge_pixels(struct arena *arena, struct report *report, const struct result *result);
/* It is no worse than its baseline. */
void judge_relative(struct arena *arena, struct report *report, const struct result *result,
                    const struct budgets *budgets);
/* An exact count is no higher than the baseline's, or not by much. */
void judge_count(struct arena *arena, struct report *report, const struct result *result, const struct budgets *budgets,
                 const struct change *change);

/* A time for which the main thread was blocked is not much longer than in a stored baseline. */
void judge_blocking(struct arena *arena, struct report *report, const struct result *result,
                    const struct change *change);

/* Whether both builds have an exact pass that can be trusted to repeat. */
bool judge_passes_repeat(const struct result *result);
/* Whether any exact count but that of the bytes loaded grew by more than this. */
bool judge_work_grew(const struct result *result, double percent);

/* Its exact pass was exact, agreed with itself, and agreed with its timed samples. */
void judge_exactness(struct arena *arena, struct report *report, const struct result *result);

/* Each metric that the budget file names for comparisons exists. */
void judge_relative_names(struct arena *arena, struct report *report, const struct budgets *budgets);
/* The report's baseline is one that it can be compared with. */
void judge_baseline(struct arena *arena, struct report *report);

/* The level of `actual` against two bounds, either of which may be NAN. A value equal to a bound passes. */
enum level judge_level(double actual, double warning, double failure, enum bound_direction direction);
