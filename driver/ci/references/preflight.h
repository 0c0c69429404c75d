/* The check of a corpus's `references` before a run. */
#pragma once

#include "model/report.h"
#include "model/scenario.h"

/* Only drift fails a run. A review that falls due is for the `references` command to fail. */
[[nodiscard]] bool references_preflight(struct arena *arena, const struct corpus *corpus, struct report *report,
                                        struct error *error);
