/* From measured noise to budgets. */
#pragma once

#include "model/report.h"

struct calibration {
    LIST(const struct report *) runs;
    const struct report *loaded; /* a run on a busy machine, of which only the counts are used; may be null */
    double least_headroom;       /* of a time's warning bound: 0.25 is 25% */
};

/* Whether the run has counts that were taken in real time, which only a busy machine shows to be steady. */
bool calibration_needs_load(const struct report *run);

/* What to merge into the budget file: only the bounds that are missing or far from the measured. Each is described in
 * `changes`. Fails if the runs are not alike, or one failed. */
[[nodiscard]] cJSON *calibration_patch(struct arena *arena, const struct calibration *calibration,
                                       const struct budgets *budgets, string_list *changes, struct error *error);
