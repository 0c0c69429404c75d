#include "capture/image/regions.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

struct region {
    long count;
    int left, top, right, bottom;
};

struct regions *regions_new(struct arena *arena, int width, int height)
{
    struct regions *regions = NEW(arena, struct regions);
    *regions = (struct regions){(width + REGION_CELL - 1) / REGION_CELL, (height + REGION_CELL - 1) / REGION_CELL};
    regions->cells = NEW_ARRAY(arena, struct region_cell, (size_t)regions->columns * (size_t)regions->rows);
    return regions;
}

/* Moves the cell's pixels into the region. False if it has none. */
static bool absorb(struct regions *regions, int column, int row, struct region *region)
{
    if (column < 0 || row < 0 || column >= regions->columns || row >= regions->rows)
        return false;
    struct region_cell *cell = &regions->cells[row * regions->columns + column];
    if (!cell->count)
        return false;
    region->count += cell->count;
    region->left = MIN(region->left, column * REGION_CELL + __builtin_ctz(cell->columns));
    region->top = MIN(region->top, row * REGION_CELL + __builtin_ctz(cell->rows));
    region->right = MAX(region->right, column * REGION_CELL + 32 - __builtin_clz(cell->columns));
    region->bottom = MAX(region->bottom, row * REGION_CELL + 32 - __builtin_clz(cell->rows));
    cell->count = 0;
    return true;
}

static struct region flood(struct regions *regions, int start, int *stack)
{
    struct region region = {0, INT_MAX, INT_MAX};
    int depth = 0;
    if (absorb(regions, start % regions->columns, start / regions->columns, &region))
        stack[depth++] = start;
    while (depth) {
        int cell = stack[--depth];
        for (int row = cell / regions->columns - 1; row <= cell / regions->columns + 1; row++)
            for (int column = cell % regions->columns - 1; column <= cell % regions->columns + 1; column++)
                if (absorb(regions, column, row, &region))
                    stack[depth++] = row * regions->columns + column;
    }
    return region;
}

static int largest_first(const void *a, const void *b)
{
    const struct region *x = a, *y = b;
    return x->count != y->count ? (x->count < y->count) - (x->count > y->count)
           : x->top != y->top   ? x->top - y->top
                                : x->left - y->left;
}

box_list regions_list(struct arena *arena, struct regions *regions, int *region_count, double *pixel_count)
{
    int cell_count = regions->columns * regions->rows, *stack = NEW_ARRAY(arena, int, (size_t)cell_count);
    LIST(struct region) found = {};
    for (int cell = 0; cell < cell_count; cell++)
        if (regions->cells[cell].count)
            *PUSH(arena, found) = flood(regions, cell, stack);
    if (found.count)
        qsort(found.items, found.count, sizeof *found.items, largest_first);
    box_list boxes = {};
    *region_count = (int)found.count;
    *pixel_count = 0;
    FOR_EACH (region, found) {
        *pixel_count += (double)region->count;
        if (boxes.count < MAX_LISTED_REGIONS)
            *PUSH(arena, boxes) =
                (struct box){region->left, region->top, region->right - region->left, region->bottom - region->top};
    }
    return boxes;
}
