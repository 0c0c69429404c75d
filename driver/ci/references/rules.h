/* The reference preflight. */
#pragma once

#include "ci/references/references.h"

/* `today` is a date, or null to leave the review dates alone. */
struct reference_report *gate_references(struct arena *arena, const struct reference_corpus *corpus,
                                         const struct pins *pins, const char *today);
