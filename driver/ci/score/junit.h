/* JUnit XML. */
#pragma once

#include "base/buffer.h"
#include "ci/score/score.h"

/* Adds a record for each testcase, named after the groups around it. A suite that lacks tests which it declares, other
 * than skipped ones, fails, and so does one that fails outside them. Several documents may follow each other, as from
 * cmocka. */
[[nodiscard]] bool junit_read(struct arena *arena, const char *name, struct bytes xml, test_records *records,
                              struct error *error);
