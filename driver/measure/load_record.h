/* What a series keeps of one load besides its sample: the timeline, and the files that were loaded. */
#pragma once

#include "measure/page.h"
#include "measure/sampler.h"

void record_timeline(const struct page *page, struct series *series);
/* In an exact pass: which URLs were asked for, so that two passes can be held against each other. */
void record_request_names(const struct page *page);
/* In the exact pass of a page that never rests: which functions asked for its last frames. */
[[nodiscard]] bool record_frame_requests(struct page *page, struct site *site, struct error *error);
void record_resources(const struct page *page, struct sampler *sampler);
