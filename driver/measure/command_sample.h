/* A sample of a command scenario: a fresh process, timed, whose last line may report metrics and invariants. */
#pragma once

#include "measure/sample_log.h"
#include "measure/sampler.h"

[[nodiscard]] bool sample_command(struct sampler *sampler, struct sample_log *log, struct error *error);
