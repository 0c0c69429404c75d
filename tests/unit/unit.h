/* Unit tests register themselves, and each gets an arena and seeded random numbers. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* base/error.h has its own */

#include "base/arena.h"
#include "base/random.h"

void unit_register(const char *name, CMUnitTestFunction function);

#define TEST(name)                                                                                                     \
    static void name(struct arena *arena, struct random *random);                                                      \
    static void run_##name(void **state)                                                                               \
    {                                                                                                                  \
        name(*state, &(struct random){1});                                                                             \
    }                                                                                                                  \
    [[gnu::constructor]] static void register_##name(void)                                                             \
    {                                                                                                                  \
        unit_register(#name, run_##name);                                                                              \
    }                                                                                                                  \
    static void name(struct arena *arena, struct random *random)

/* From 0 to `limit` - 1. */
size_t random_below(struct random *random, size_t limit);
/* In [0, 1). */
double random_unit(struct random *random);
double random_normal(struct random *random);
/* Up to `most` of the pieces, joined. */
char *random_text(struct arena *arena, struct random *random, const char *const *pieces, size_t piece_count,
                  size_t most);
