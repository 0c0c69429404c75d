/* Groups changed pixels into boxes: pixels belong together if they lie in the same or in touching cells of a grid. */
#pragma once

#include <stdint.h>

#include "base/box.h"

constexpr int REGION_CELL = 16;
constexpr int MAX_LISTED_REGIONS = 20;

struct regions {
    int columns, rows;
    struct region_cell {
        uint16_t columns, rows; /* a bit for each that has a changed pixel */
        uint16_t count;
    } *cells;
};

struct regions *regions_new(struct arena *arena, int width, int height);
/* The largest regions first. Gives how many regions and pixels there are in all. Empties `regions`. */
box_list regions_list(struct arena *arena, struct regions *regions, int *region_count, double *pixel_count);

static inline void regions_add(struct regions *regions, unsigned x, unsigned y)
{
    struct region_cell *cell = &regions->cells[y / REGION_CELL * (size_t)regions->columns + x / REGION_CELL];
    cell->columns |= 1U << x % REGION_CELL;
    cell->rows |= 1U << y % REGION_CELL;
    cell->count++;
}
