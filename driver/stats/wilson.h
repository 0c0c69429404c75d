/* The Wilson score interval of a share. */
#pragma once

#include <stddef.h>

/* Its lower end, from 0 to 1. Needs at least one trial. */
double wilson_lower_bound(size_t successes, size_t trials, double z);
