/* Which named function each line of a source file belongs to. It goes by indentation and by the look of a heading, so
 * it serves for JavaScript, TypeScript, JSX and the scripts of Vue and Svelte alike, but not for minified code. */
#pragma once

#include "base/list.h"

/* A line that is longer than this was not written by a person. */
constexpr int MINIFIED_LINE_BYTES = 500;

/* For each line the innermost function that has a name; "" outside any, and null for a minified line. */
string_list function_names_by_line(struct arena *arena, const char *source);
