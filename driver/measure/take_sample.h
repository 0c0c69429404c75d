/* One sample of a scenario, of either kind. The plans decide how many, and in what order. */
#pragma once

#include "measure/sampler.h"

/* Takes a sample like `pattern` in its role (warm-up, exact, side and pair), and adds it to the series unless it is a
 * warm-up that passed. A broken page gives a failed sample; null means that the run cannot go on. */
[[nodiscard]] const struct sample *take_sample(struct sampler *sampler, struct sample pattern, struct error *error);

/* For a sample whose times mean nothing. `names`, if not null, gains theirs. */
void drop_times(struct arena *arena, struct sample *sample, const struct scenario *scenario, string_list *names);
