/* What a CI run is compared with, and so which jobs it needs. */
#pragma once

#include "ci/route/route.h"
#include "ci/workflow_runs.h"

/* Any of them may be null. */
struct route_request {
    const char *event, *ref, *branch;
    const char *base, *previous, *head;
    const struct workflow_runs *runs;
};

[[nodiscard]] struct route_plan *plan_route(struct arena *arena, const struct route_rules *rules,
                                            const struct route_request *request, struct error *error);
