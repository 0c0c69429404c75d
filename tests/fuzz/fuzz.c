#include "tests/fuzz/fuzz.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"

static fuzz_target *chosen;

void fuzz_register(const char *name, fuzz_target *target)
{
    if (text_equal(name, getenv("FUZZ_TARGET")))
        chosen = target;
}

const char *fuzz_file(const char *name, const char *text, size_t length)
{
    struct error error;
    if (!file_write(name, text, length, &error))
        abort();
    return name;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    assert(chosen);
    struct arena *arena = arena_new();
    struct error error = {};
    chosen(arena, arena_strndup(arena, (const char *)data, size), size, &error);
    arena_free(arena);
    return 0;
}
