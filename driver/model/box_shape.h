/* A rectangle of pixels, as files have it. */
#pragma once

#include "base/box.h"
#include "base/shape.h"

extern const struct shape box_shape;
