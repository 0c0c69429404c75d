/* The plan of `compare`: no sample is taken, and the gates are applied to stored ones. */
#pragma once

#include "artifact/artifact.h"
#include "plan/job.h"

/* Makes `new`'s report the comparison, and writes it to `options->output`. */
[[nodiscard]] bool plan_compare(struct arena *arena, const struct job_options *options, const struct stored *old,
                                const struct stored *new, struct error *error);
/* Hands a stored artifact's corpus and budgets on to a new one, and gives those budgets. `other_budgets`, if not null,
 * is a file that replaces them. */
[[nodiscard]] struct budgets *stored_inputs(struct arena *arena, const struct stored *stored, const char *other_budgets,
                                            struct artifact *artifact, struct error *error);
