/* The targets file of `live`. */
#pragma once

#include "ci/live/live.h"

extern const struct shape live_targets_shape;
