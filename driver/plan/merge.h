/* Joining what the shards of a run found. */
#pragma once

#include "artifact/artifact.h"
#include "artifact/stored_artifact.h"

/* Makes the artifact's report out of the shards', and copies their files into its folder. A shard that is missing,
 * given twice or from another run is a failure in that report. */
[[nodiscard]] bool shard_merge(struct arena *arena, struct stored *const *shards, size_t count,
                               struct artifact *artifact, struct error *error);
