/* The Range header. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

enum range_kind : int {
    RANGE_WHOLE, /* none was asked for, or one that a server may ignore: malformed, or of several parts */
    RANGE_PART,
    RANGE_UNSATISFIABLE,
};

struct range {
    enum range_kind kind;
    uint64_t offset, length;
};

/* The value of Content-Range for a part. */
const char *range_describe(struct arena *arena, struct range range, uint64_t file_size);
/* `header` may be null. */
struct range range_parse(const char *header, uint64_t file_size);
