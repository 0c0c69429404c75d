/* Takes from an exact pass what explains its pictures and its counts. Both do nothing in a timed sample. */
#pragma once

#include "measure/page.h"
#include "measure/sampler.h"

/* Stores what the picture that was just taken is made of. `counts_go_on` is false once the journey's are final. */
[[nodiscard]] bool scene_take(struct page *page, struct sampler *sampler, struct picture *picture, bool counts_go_on,
                              struct error *error);
/* Adds to the sample's drawers those that a frame or a worker gave at the end of the journey. */
void drawers_keep(struct page *page, struct sampler *sampler, const cJSON *drawers);
