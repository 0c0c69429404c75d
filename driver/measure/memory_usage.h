/* Measures what a page holds on to once its garbage is collected. */
#pragma once

#include "measure/realms.h"
#include "model/memory_usage.h"

[[nodiscard]] bool memory_usage_take(struct realms *realms, struct memory_usage *usage, struct error *error);
/* Records the growth over a repeat step's cycles, measured before, half way and after, and fails with what leaked. */
[[nodiscard]] bool memory_usage_record_growth(struct sample_log *log, const struct step *step,
                                              const struct memory_usage usage[3], struct error *error);
