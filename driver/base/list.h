/* Growing arrays in an arena. A zeroed list is empty. A pointer to an item goes stale at the next PUSH. */
#pragma once

#include "base/arena.h"

#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

typedef LIST(const char *) string_list;
typedef LIST(double) number_list;

struct pair {
    const char *name;
    const char *value;
};
typedef LIST(struct pair) pair_list;

/* Appends a zeroed item and gives its address. */
#define PUSH(arena, list) ((typeof((list).items))list_push(arena, &(list), sizeof(typeof(*(list).items))))

#define FOR_EACH(item, list)                                                                                           \
    for (typeof(*(list).items) *item = (list).items; (item) && (item) < (list).items + (list).count; (item)++)

/* The first item whose first member, a string, equals `name`; or null. */
#define FIND(list, name) ((typeof((list).items))list_find(&(list), sizeof(typeof(*(list).items)), name))

/* Sorts items by their first member, a string. */
#define SORT_BY_NAME(list) list_sort_by_name(&(list), sizeof(typeof(*(list).items)))

/* The layout that every LIST shares, for code that is generic over the item type. */
struct [[gnu::may_alias]] any_list {
    char *items;
    size_t count, capacity;
};

void *list_push(struct arena *arena, void *list, size_t item_size);
void *list_find(const void *list, size_t item_size, const char *name);
void list_sort_by_name(void *list, size_t item_size);
