/* Splitting a corpus among machines. */
#pragma once

#include "model/report.h"
#include "model/scenario.h"

/* For each scenario, the shard (counted from 1) that runs it. The longest go first, each to the emptiest shard; without
 * `earlier` all count as equally long. Fills in the plan's hash. */
const int *shard_assign(struct arena *arena, const struct corpus *corpus, const struct report *earlier,
                        struct shard *shard);
