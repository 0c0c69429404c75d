/* The plan of `run`: for each scenario, its warm-ups and then a fixed number of samples. */
#pragma once

#include "plan/job.h"

bool plan_fixed(struct job *job, struct error *error);
/* One scenario. It stops at the first sample that fails: more would only repeat the failure, or its time-out. */
bool plan_fixed_series(struct job *job, struct sampler *sampler, struct error *error);
