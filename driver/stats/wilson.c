#include "stats/wilson.h"

#include <math.h>

double wilson_lower_bound(size_t successes, size_t trials, double z)
{
    double n = (double)trials, share = (double)successes / n;
    double margin = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n));
    return fmax(0, (share + z * z / (2 * n) - margin) / (1 + z * z / n));
}
