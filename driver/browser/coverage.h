/* V8's precise block coverage: how often each block of JavaScript ran. */
#pragma once

#include "browser/tab.h"

/* For a target that has not run a script yet, and again after each target_ask_blocks. V8 leaves out a function without
 * branches if only optimized code has called it since then, and starting anew throws the optimized code away. */
void target_count_blocks(struct tab *tab, const char *session);

/* Asks for the counts since the last time. The call and its result live in `arena`. */
[[nodiscard]] const struct cdp_call *target_ask_blocks(struct tab *tab, struct arena *arena, const char *session);

/* An offset is where something begins in its script, in UTF-16 units. */
struct covered_block {
    int offset;
    double count;
};

struct covered_function {
    const char *url, *name; /* either may be empty */
    int offset;
    LIST(struct covered_block) blocks; /* those that ran */
    const char *script_id;             /* within its target */
};

/* The function lasts only as long as the call. */
typedef void function_counter(void *context, const struct covered_function *function);

/* Gives each of the page's functions that ran to `count`. Our own scripts are left out. */
void blocks_read(const struct cdp_call *call, function_counter *count, void *context);

/* Asks for the text of a script. This ends the counting of blocks in the target. */
[[nodiscard]] const struct cdp_call *target_ask_source(struct tab *tab, struct arena *arena, const char *session,
                                                       const char *script_id);
/* "" if there was no answer. Accepts null. */
const char *source_read(const struct cdp_call *call);
