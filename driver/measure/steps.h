/* Runs one step of a journey. actions.c has those that do something to the page, and checks.c those that look at it. */
#pragma once

#include "measure/visit.h"

typedef bool step_runner(struct visit *visit, const struct step *step, double deadline_ms, struct error *error);

/* Input, evaluate, resize, offline and the loss of a context: each is timed in the same way. */
step_runner step_action;
step_runner step_reload;
step_runner step_wait, step_expect, step_remember, step_same_pixels, step_report, step_invariants, step_memory,
    step_snapshot;

/* From here on, work is counted for this step; with NULL, for the load. */
void step_begin_phase(struct visit *visit, const struct step *step, double start_at);
