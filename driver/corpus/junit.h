/* JUnit XML. */
#pragma once

#include "base/buffer.h"
#include "model/score.h"

/* Adds a record for each testcase, named after the suites around it. One with a failure, an error or a skip is not a
 * pass, and a suite that declares a failure which none of its cases has is a failed test. Several documents may follow
 * each other, as cmocka writes them. */
bool junit_read(struct arena *arena, const char *name, struct bytes xml, test_records *records, struct error *error);
