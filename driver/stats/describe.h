/* Descriptive statistics. Every function needs at least one value. */
#pragma once

#include "base/list.h"

#include <stddef.h>

struct description {
    double median, p95, mean, min, max;
    double variation; /* the sample deviation over the mean; 0 for one value or a mean of 0 */
};

void stats_sort(double *values, size_t count);
double stats_median(const number_list *values);
/* Sorts the values. */
struct description stats_describe(double *values, size_t count);
/* The same, leaving the values as they are. */
struct description stats_describe_list(const number_list *values);
