/* V8's precise block coverage: how often each block of JavaScript ran. */
#pragma once

#include "browser/tab.h"

/* For a target that has not run a script yet, and again after each target_ask_blocks. V8 leaves out a function without
 * branches if only optimized code has called it since then, and starting anew throws the optimized code away. */
void target_count_blocks(struct tab *tab, const char *session);

/* Asks for the counts since the last time. The call and its result live in `arena`. */
[[nodiscard]] const struct cdp_call *target_ask_blocks(struct tab *tab, struct arena *arena, const char *session);

/* `offset` is where the function begins in its script, in UTF-16 units. */
typedef void function_counter(void *context, const char *url, const char *name, int offset, double blocks);

/* Gives each of the page's functions that ran to `count`. Our own scripts are left out. */
void blocks_read(const struct cdp_call *call, function_counter *count, void *context);
