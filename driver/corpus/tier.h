/* The files of `tier`. */
#pragma once

#include "model/tier.h"

extern const struct shape tier_plan_shape, tier_report_shape;
