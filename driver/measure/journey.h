/* A page's load and its steps, from top to bottom. */
#pragma once

#include "measure/visit.h"

/* The set-up steps, and the load that warms the cache. Leaves a blank page, and nothing observed but faults. */
[[nodiscard]] bool journey_prepare(struct visit *visit, struct error *error);
/* The measured load and the scenario's steps. */
[[nodiscard]] bool journey_run(struct visit *visit, struct error *error);
