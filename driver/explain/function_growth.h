/* Matches the functions of two builds, and says how much more each did. */
#pragma once

#include "explain/inquiry.h"

struct function_growth {
    const struct origin *origin; /* in the new build */
    const char *package;         /* or null for the user's own */
    double old, new;             /* `old` is the most that it can have been */
};
typedef LIST(struct function_growth) function_growth_list;

/* Those that did more, the largest growth first. */
function_growth_list functions_that_grew(struct arena *arena, const function_work_list *old,
                                         const function_work_list *new);

/* On a busy machine, a profile misses much of the time that passes. */
constexpr double LEAST_PROFILE_SHARE = 0.1;

/* The function that the two builds' CPU profiles clearly single out. Its origin is null if there is none. */
struct function_growth profiled_culprit(const struct inquiry *inquiry);
