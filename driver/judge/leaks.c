#include "judge/leaks.h"

#include <math.h>

constexpr double GPU_BYTES_PER_CYCLE = 1024;
constexpr double OBJECTS_PER_CYCLE = 0.5;

/* A cache, a pool and compiled code level off. A leak keeps growing. */
bool judge_is_leak(const struct step *step, const struct memory_usage usage[3], enum holding holding)
{
    double allowed = holding == HELD_HEAP        ? step->heap_bytes_per_cycle
                     : holding == HELD_GPU_BYTES ? GPU_BYTES_PER_CYCLE
                                                 : OBJECTS_PER_CYCLE;
    double end = usage[2].held[holding];
    return end - usage[0].held[holding] >= allowed * step->cycles &&
           end - usage[1].held[holding] >= allowed * floor(step->cycles / 2.0);
}
