#include "stats/describe.h"

#include <math.h>
#include <stdlib.h>

static int compare_numbers(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void stats_sort(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_numbers);
}

static double median_of_sorted(const double *sorted, size_t count)
{
    return sorted[(count - 1) / 2] / 2 + sorted[count / 2] / 2;
}

/* By nearest rank, so the result is one of the values. */
static double percentile_of_sorted(const double *sorted, size_t count, int percent)
{
    size_t rank = (count * (size_t)percent + 99) / 100;
    return sorted[rank ? rank - 1 : 0];
}

struct description stats_describe(double *values, size_t count)
{
    stats_sort(values, count);
    double mean = 0, squares = 0; /* Welford's method: equal values give exactly 0 */
    for (size_t i = 0; i < count; i++) {
        double step = values[i] - mean;
        mean += step / (double)(i + 1);
        squares += step * (values[i] - mean);
    }
    return (struct description){
        .median = median_of_sorted(values, count),
        .p95 = percentile_of_sorted(values, count, 95),
        .mean = mean,
        .min = values[0],
        .max = values[count - 1],
        .variation = count > 1 && mean != 0 ? sqrt(squares / (double)(count - 1)) / fabs(mean) : 0,
    };
}

struct description stats_describe_list(const number_list *values)
{
    struct arena *scratch = arena_new();
    struct description description =
        stats_describe(arena_copy(scratch, values->items, values->count * sizeof(double)), values->count);
    arena_free(scratch);
    return description;
}

double stats_median(const number_list *values)
{
    return stats_describe_list(values).median;
}
