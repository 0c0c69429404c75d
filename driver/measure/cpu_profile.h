/* The CPU time of a page and its workers, by the user's function that it was spent for. */
#pragma once

#include "measure/page.h"
#include "measure/sampler.h"

/* Ends the profiles of a page that was opened with `is_profiled`, and sums them up in the sampler's `profile`. */
[[nodiscard]] bool cpu_profile_record(struct page *page, struct sampler *sampler, struct error *error);
