/* The Test Anything Protocol, with the nesting of node:test and of Vitest, and cmocka's plan for each group. */
#pragma once

#include "model/score.h"

/* Adds a record for each test that holds no others. A skip or a TODO is not a pass, and a group that fails although
 * its tests passed is a failed test. Output that is cut short fails. Changes `text`. */
bool tap_read(struct arena *arena, const char *name, char *text, test_records *records, struct error *error);
