/* Seeded random numbers (SplitMix64): the same on every machine. */
#pragma once

#include <stdint.h>

struct random {
    uint64_t state;
};

uint64_t random_next(struct random *random);
