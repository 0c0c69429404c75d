/* How strictly a scenario's images are compared. The zero value is exact. */
#pragma once

#include "base/shape.h"

struct mask {
    const char *selector;
    number_list box; /* x, y, width and height in CSS pixels */
};

struct pixel_rules {
    int color_tolerance;
    double share_tolerance;
    bool ignore_antialiasing;
    LIST(struct mask) masks;
};

/* Past these a comparison could hardly fail. */
constexpr int MAX_COLOR_TOLERANCE = 127;
constexpr double MAX_SHARE_TOLERANCE = 0.5;

extern const struct shape pixel_rules_shape;
