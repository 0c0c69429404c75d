#include "base/list.h"

#include <stdlib.h>
#include <string.h>

void *list_push(struct arena *arena, void *list, size_t item_size)
{
    struct any_list *any = list;
    if (any->count >= any->capacity) {
        any->capacity = any->count ? any->count * 2 : 4;
        char *grown = arena_alloc(arena, size_of_array(any->capacity, item_size));
        if (any->count)
            memcpy(grown, any->items, any->count * item_size);
        any->items = grown;
    }
    return memset(any->items + any->count++ * item_size, 0, item_size);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void *list_find(const void *list, size_t item_size, const char *name)
{
    const struct any_list *any = list;
    for (size_t i = 0; i < any->count; i++)
        if (compare_names(any->items + i * item_size, &name) == 0)
            return any->items + i * item_size;
    return nullptr;
}

void list_sort_by_name(void *list, size_t item_size)
{
    struct any_list *any = list;
    if (any->count)
        qsort(any->items, any->count, item_size, compare_names);
}
