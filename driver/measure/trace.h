/* The untimed pass of --trace: a Chrome trace, a CPU profile and a filmstrip. */
#pragma once

#include "measure/visit.h"

/* Each does nothing unless the sampler asks for a trace. */
[[nodiscard]] bool trace_begin(struct visit *visit, struct error *error);
void trace_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                   const cJSON *params);
[[nodiscard]] bool trace_end(struct visit *visit, struct error *error);
