/* The files of `route`: the rules, a plan, and the jobs' results. */
#pragma once

#include "ci/route/route.h"

extern const struct shape route_rules_shape, route_plan_shape;

/* From {"job": {"result": "success"}}, as GitHub's toJSON(needs) has it, or {"job": "success"}. */
[[nodiscard]] bool route_results_open(struct arena *arena, const char *path, pair_list *results, struct error *error);
