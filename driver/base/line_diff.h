/* Differences between two texts, by lines. Blank lines are passed over. */
#pragma once

#include "base/arena.h"

/* Lines that begin with "-", "+" or, for context, a space; "@@" stands for lines left out. At most `max_lines`. */
char *line_diff(struct arena *arena, const char *old, const char *new, size_t max_lines);
/* The share of the longer text's lines that the other has too, from 0 to 1. */
double line_similarity(const char *a, const char *b);
