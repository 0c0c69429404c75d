/* Where a sequence of values stepped or crept to another level. */
#pragma once

#include "base/list.h"

/* A smaller change is not reported. */
constexpr double SHIFT_LEAST_PERCENT = 5;
/* Fewer noisy values than this say nothing. */
constexpr size_t SHIFT_LEAST_NOISY_VALUES = 6;

struct shift {
    size_t before, after; /* the last value at the old level, and the first at the new: neighbours, for a step */
    double from, to;
};
typedef LIST(struct shift) shift_list;

/* In order. Exact values have no noise, so a single one counts. The values must be finite. */
shift_list shifts_find(struct arena *arena, const number_list *values, bool are_exact);
