/* What became of an artifact's faults when its scenarios were run again. */
#pragma once

#include "model/report.h"

/* Whether the item fails a scenario. */
bool item_fails_scenario(const struct report *report, const struct item *item);
/* Such as "came back". The fault is `there`'s, and `here` has its scenario. */
const char *recurrence_of(const struct item *fault, const struct report *there, const struct report *here);
