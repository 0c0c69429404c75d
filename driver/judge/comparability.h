/* Whether two results are alike enough to compare. Each function lists the fields that differ, with both values. */
#pragma once

#include "model/report.h"

/* All that timings depend on. */
string_list differences_for_timings(struct arena *arena, const struct report *old, const struct report *new);
/* All that the machine contributes to them. */
string_list differences_of_machines(struct arena *arena, const struct environment *old, const struct environment *new);
/* Pixels are compared whenever this is empty. */
string_list differences_for_pixels(struct arena *arena, const struct environment *old, const struct environment *new);
/* The part of a command's runtime that its timings depend on. null stays null. */
const char *runtime_major(struct arena *arena, const char *runtime);
