/* A hash table from strings to pointers, in an arena. A zeroed table is empty. Keys are not copied. */
#pragma once

#include "base/arena.h"

struct table {
    struct table_entry *entries;
    size_t count, capacity;
};

void *table_get(const struct table *table, const char *key);
void table_set(struct arena *arena, struct table *table, const char *key, const void *value);
