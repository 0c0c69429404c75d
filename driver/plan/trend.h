/* From stored artifacts to the trend of each metric. */
#pragma once

#include "artifact/trend.h"

struct trend_request {
    string_list artifacts;
    string_list scenarios, metrics; /* shell patterns; none selects everything */
};

/* An artifact that cannot be read is skipped, and named in the trend. Fails if that leaves nothing to show. */
[[nodiscard]] const struct trend *plan_trend(struct arena *arena, const struct trend_request *request,
                                             struct error *error);
