/* Fuzz targets register themselves, and the variable FUZZ_TARGET picks one. */
#pragma once

#include <assert.h>

#include "base/buffer.h"
#include "base/error.h"

/* `text` is a copy of the input that the target may change. A NUL follows it. */
typedef void fuzz_target(struct arena *arena, char *text, size_t length, struct error *error);
void fuzz_register(const char *name, fuzz_target *target);

#define FUZZ(name)                                                                                                     \
    static fuzz_target fuzz_##name;                                                                                    \
    [[gnu::constructor]] static void register_##name(void)                                                             \
    {                                                                                                                  \
        fuzz_register(#name, fuzz_##name);                                                                             \
    }                                                                                                                  \
    static void fuzz_##name(struct arena *arena, char *text, size_t length, struct error *error)

/* Writes the input into the working folder, which is a scratch one, and gives the name. */
const char *fuzz_file(const char *name, const char *text, size_t length);
