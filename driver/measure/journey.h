/* A page's load and its steps, from top to bottom. */
#pragma once

#include "measure/screenshots.h"

struct journey {
    struct pacer *pacer;
    struct camera *camera;
    const char *last_snapshot; /* if not null, the journey stops there */
};

/* The set-up steps, and the load that warms the cache. Leaves a blank page, and nothing observed but faults. */
[[nodiscard]] bool journey_prepare(const struct journey *journey, struct error *error);
/* The measured load and the scenario's steps. */
[[nodiscard]] bool journey_run(const struct journey *journey, struct error *error);
/* The same, up to the loan's step and its use. */
[[nodiscard]] bool journey_lend(const struct journey *journey, const struct loan *loan, struct error *error);
/* During a loan: undo its step, and take it again. Each leaves the page at rest. */
[[nodiscard]] bool journey_undo(const struct journey *journey, const struct step *step, struct error *error);
[[nodiscard]] bool journey_retake(const struct journey *journey, const struct step *step, double *latency_ms,
                                  struct error *error);
