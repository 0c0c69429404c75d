/* The verdicts. Each gate reads a report and adds items to it, and touches nothing else. */
#pragma once

#include "model/report.h"

/* Applies every gate that concerns one run by itself. */
void gate_run(struct arena *arena, struct report *report, const struct budgets *budgets);

/* No sample failed. */
void gate_invariants(struct arena *arena, struct report *report, const struct result *result);
/* The medians and the spread are within their bounds, and budgets and scenarios match up. */
void gate_budgets(struct arena *arena, struct report *report, const struct budgets *budgets);

/* The level of `actual` against two bounds, either of which may be NAN. Equality holds. */
enum level gate_level(double actual, double warning, double failure, enum bound_direction direction);
