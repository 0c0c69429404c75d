/* Whether what a page holds grows with repetition. */
#pragma once

#include "model/memory_usage.h"
#include "model/scenario.h"

/* `usage` was taken before a repeat step's cycles, half way through them, and after them. */
bool judge_is_leak(const struct step *step, const struct memory_usage usage[3], enum holding holding);
