/* Splitting a corpus among machines, and joining what they found. */
#pragma once

#include "artifact/artifact.h"
#include "artifact/stored_artifact.h"
#include "model/scenario.h"

/* For each scenario, the shard (counted from 1) that runs it. The longest go first, each to the emptiest shard; without
 * `earlier` all count as equally long. Fills in the plan's hash. */
const int *shard_assign(struct arena *arena, const struct corpus *corpus, const struct report *earlier,
                        struct shard *shard);

/* Makes the artifact's report out of the shards', and copies their files into its folder. A shard that is missing,
 * given twice or from another run is a failure in that report. */
[[nodiscard]] bool shard_merge(struct arena *arena, struct stored *const *shards, size_t count,
                               struct artifact *artifact, struct error *error);
