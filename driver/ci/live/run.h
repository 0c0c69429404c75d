/* The plan of `live`: one observation of each target. */
#pragma once

#include "ci/live/live.h"

/* Connects only if FRAMEGATE_LIVE_ENABLED is "true". Adds the keys that it uses to `secrets`. A target that fails is
 * no error. */
[[nodiscard]] struct live_report *plan_live(struct arena *arena, const struct live_targets *targets,
                                            secret_list *secrets, struct error *error);
