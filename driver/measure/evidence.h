/* What is taken from a page at the end of its journey: a screenshot, its canvases, its shaders and WebGL's metadata. */
#pragma once

#include "measure/sampler.h"
#include "measure/screenshots.h"

/* Also checks that the canvases are not blank. */
[[nodiscard]] bool evidence_collect(struct camera *camera, struct sampler *sampler, bool journey_ended,
                                    struct error *error);
/* Fails with the reason why no frame could be seen. */
[[nodiscard]] bool evidence_explain_no_frame(struct page *page, struct error *error);
