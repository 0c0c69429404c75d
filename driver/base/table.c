#include "base/table.h"

#include <stdint.h>
#include <string.h>

struct table_entry {
    const char *key;
    const void *value;
};

static struct table_entry *slot(const struct table *table, const char *key)
{
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (const char *c = key; *c; c++)
        hash = (hash ^ (unsigned char)*c) * 0x100000001b3U;
    for (size_t i = hash >> 16;; i++) {
        struct table_entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key || strcmp(entry->key, key) == 0)
            return entry;
    }
}

void *table_get(const struct table *table, const char *key)
{
    return table->count ? (void *)slot(table, key)->value : nullptr;
}

static void grow(struct arena *arena, struct table *table)
{
    struct table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 16;
    table->entries = NEW_ARRAY(arena, struct table_entry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *slot(table, old.entries[i].key) = old.entries[i];
}

void table_set(struct arena *arena, struct table *table, const char *key, const void *value)
{
    if (table->count * 2 >= table->capacity)
        grow(arena, table);
    struct table_entry *entry = slot(table, key);
    table->count += !entry->key;
    *entry = (struct table_entry){key, value};
}
