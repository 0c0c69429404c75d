/* The files of `tier`. */
#pragma once

#include "ci/tier/tier.h"

extern const struct shape tier_plan_shape, tier_report_shape;
