/* Descriptive statistics. Every function needs at least one value. */
#pragma once

#include <stddef.h>

struct description {
    double median, p95, mean, min, max;
    double variation; /* the sample deviation over the mean; 0 for one value or a mean of 0 */
};

void stats_sort(double *values, size_t count);
double stats_median_of_sorted(const double *sorted, size_t count);
/* By nearest rank, so the result is one of the values. */
double stats_percentile_of_sorted(const double *sorted, size_t count, int percent);
/* Sorts the values. */
struct description stats_describe(double *values, size_t count);
