/* A sample of a page scenario: a fresh browser context, the journey, and its evidence. */
#pragma once

#include "measure/sample_log.h"
#include "measure/sampler.h"

[[nodiscard]] bool sample_page(struct sampler *sampler, struct sample_log *log, struct error *error);
