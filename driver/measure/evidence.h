/* What is taken from a page to keep: screenshots, its canvases, its shaders and its WebGL metadata. */
#pragma once

#include "measure/visit.h"

/* Stores a screenshot in the file store. */
[[nodiscard]] bool evidence_screenshot(struct visit *visit, struct picture *picture, double deadline_ms,
                                       struct error *error);
/* Takes the final screenshot and the page's state, and checks that the canvases are not blank. */
[[nodiscard]] bool evidence_collect(struct visit *visit, bool journey_ended, double deadline_ms, struct error *error);
/* Fails with the reason why no frame could be seen. */
[[nodiscard]] bool evidence_explain_no_frame(struct visit *visit, struct error *error);
