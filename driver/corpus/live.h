/* The targets file of `live`. */
#pragma once

#include "model/live.h"

extern const struct shape live_targets_shape;
