/* The summary that a person reads in a terminal. */
#pragma once

#include "model/report.h"

const char *terminal_view(struct arena *arena, const struct report *report, bool colour);
