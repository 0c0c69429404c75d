/* An untimed load of each build under the CPU profiler, when counts alone cannot explain a difference. */
#pragma once

#include "plan/job.h"

/* Takes none unless the result has such a difference. A load that fails leaves no profile, and no verdict. */
[[nodiscard]] bool plan_profiles(struct job *job, struct result *result, const struct sampler *old,
                                 const struct sampler *new, struct error *error);
