/* The frozen pass: the page's clock stands still, and moves a frame at a time once nothing is on its way. */
#pragma once

#include "measure/visit.h"

/* Advances until the condition holds (if it is not null) and something has been drawn, then by `frames` more. */
[[nodiscard]] bool freeze_advance(struct visit *visit, const struct condition *condition, int frames,
                                  double deadline_ms, struct error *error);
