/* Has the probe look for flicker in the exact pass, step by step. capture/probe/exact/flicker.js does the looking. */
#pragma once

#include "artifact/file_store.h"
#include "measure/page.h"

/* Whether the step's frames are searched. Accepts null, which is the load. */
bool flicker_judges(const struct step *step);
/* Whether the probe needs pictures of this step (with null, of the load): to judge it, or the next one that acts. */
bool flicker_watches(const struct scenario *scenario, const struct step *step);

/* Adds what the step that ends had to the sample. `next` is null at the end of the journey. */
[[nodiscard]] bool flicker_take(struct page *page, const struct step *ended, const struct step *next,
                                struct error *error);
