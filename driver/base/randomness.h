/* Tells text that a person wrote from text that a machine drew at random. */
#pragma once

#include <stddef.h>

enum randomness : int {
    LOOKS_ORDINARY, /* words and short numbers: ASIA_PACIFIC, roadsV2, 2024-06-01 */
    LOOKS_DOUBTFUL, /* parcels2024, t0ken */
    LOOKS_RANDOM,   /* c2Vzc2lvbjQy */
};

enum randomness randomness_of(const char *text, size_t length);
