/* Why scriptWork grew: the functions, or the packages and who called them. */
#pragma once

#include "explain/inquiry.h"

void explain_script_work(struct inquiry *inquiry);

/* Whether the work grew much, and within packages, where only a CPU profile can show the caller. */
bool script_growth_needs_profiles(const struct series *old, const struct series *new);
