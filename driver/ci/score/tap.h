/* The Test Anything Protocol, with the nesting of node:test and of Vitest, and cmocka's plan for each group. */
#pragma once

#include "ci/score/score.h"

/* Adds a record for each test that holds no others, and for each group that was skipped. A TODO is a skip. Output that
 * is cut short fails, and so does a group that fails outside its tests. Changes `text`. */
[[nodiscard]] bool tap_read(struct arena *arena, const char *name, char *text, test_records *records,
                            struct error *error);
