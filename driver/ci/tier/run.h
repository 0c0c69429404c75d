/* Runs the fast tier's steps, side by side, until they end or the budget does. */
#pragma once

#include "ci/tier/tier.h"

/* `setup_ms` is how long the clock has run already. `tell` gets the output of each step that does not pass. */
[[nodiscard]] struct tier_report *plan_tier(struct arena *arena, const struct tier_plan *plan, double setup_ms,
                                            void (*tell)(const char *id, const char *output), struct error *error);
