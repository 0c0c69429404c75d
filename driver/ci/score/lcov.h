/* Line coverage, from lcov's trace files. */
#pragma once

#include "base/error.h"
#include "base/table.h"

/* A line that several records name counts once. Start it zeroed. */
struct coverage {
    size_t lines, covered;
    struct table states; /* by file and line */
};

/* Counts the DA records, and takes no total for them. Changes `text`. */
[[nodiscard]] bool lcov_read(struct arena *arena, const char *name, char *text, struct coverage *coverage,
                             struct error *error);
