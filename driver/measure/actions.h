/* The steps that do something to the page. Each is timed in the same way. */
#pragma once

#include "measure/pacer.h"

/* Input, evaluate, resize, offline, and the loss of a context. */
[[nodiscard]] bool step_act(struct pacer *pacer, const struct step *step, struct error *error);
[[nodiscard]] bool step_reload(struct pacer *pacer, const struct step *step, struct error *error);
