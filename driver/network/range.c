#include "network/range.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

/* A number that is too large reads as the largest there is. */
static bool read_number(const char **text, uint64_t *number)
{
    if (!isdigit((unsigned char)**text))
        return false;
    *number = strtoull(*text, (char **)text, 10);
    return true;
}

struct range range_parse(const char *header, uint64_t file_size)
{
    const struct range whole = {RANGE_WHOLE, 0, file_size};
    if (!header || strncasecmp(header, "bytes=", 6) != 0)
        return whole;
    header += 6;
    uint64_t first = 0, last = UINT64_MAX;
    bool has_first = read_number(&header, &first);
    if (*header++ != '-')
        return whole;
    bool has_last = read_number(&header, &last);
    if (*header || (!has_first && !has_last) || last < first)
        return whole;
    if (!has_first) {
        first = last < file_size ? file_size - last : 0;
        last = UINT64_MAX;
    }
    if (first >= file_size)
        return (struct range){RANGE_UNSATISFIABLE};
    return (struct range){RANGE_PART, first, (last < file_size ? last + 1 : file_size) - first};
}

const char *range_describe(struct arena *arena, struct range range, uint64_t file_size)
{
    return arena_printf(arena, "bytes %" PRIu64 "-%" PRIu64 "/%" PRIu64, range.offset, range.offset + range.length - 1,
                        file_size);
}
