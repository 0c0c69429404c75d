/* The plan of `run --quick`: the exact pass of each scenario, several at once, and so no times. */
#pragma once

#include "plan/job.h"

[[nodiscard]] bool plan_quick(struct job *job, struct error *error);
