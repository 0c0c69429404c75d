/* Runs one step of a journey. actions.c has those that do something to the page, and checks.c those that look at it. */
#pragma once

#include "measure/visit.h"

typedef bool step_runner(struct visit *visit, const struct step *step, double deadline_ms, struct error *error);

/* step_action takes input, evaluate, resize, offline and the loss of a context: each is timed in the same way. */
#define STEP(kind, key, type, member, takes, needs, runner, ...)                                                       \
    step_runner runner; /* NOLINT(readability-redundant-declaration) */
#include "model/step_list.h"

/* From here on, work is counted for this step; with null, for the load. */
void step_begin_phase(struct visit *visit, const struct step *step, double start_at);
