/* Source maps (ECMA-426), index maps included: from a place in a generated script to a place in its sources. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Lines and columns count from 0, and columns are in UTF-16 units. */
struct position {
    int line, column;
};

struct map_source {
    const char *path;    /* as the map has it, after its sourceRoot */
    const char *content; /* null if the map leaves it out */
};

struct mapping {
    struct position generated, original;
    int source; /* its place in the map's list, or -1 */
};

struct source_map {
    LIST(struct map_source) sources;
    LIST(struct mapping) mappings; /* in the order of the generated script */
};

/* Rewrites `text`, which has a NUL after `length` bytes. The error gives the cause alone. */
[[nodiscard]] struct source_map *source_map_parse(struct arena *arena, char *text, size_t length, struct error *error);

/* The last mapping at or before the position on its line, or null. */
const struct mapping *source_map_find(const struct source_map *map, struct position generated);
/* The first mapping at or after the position, or null. */
const struct mapping *source_map_next(const struct source_map *map, struct position generated);

/* What a script's last sourceMappingURL comment gives, or null. */
const char *source_map_url(struct arena *arena, const char *script, size_t length);
