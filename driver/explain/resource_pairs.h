/* Matches the files that two builds loaded, also where a hash in their names differs. */
#pragma once

#include "model/series.h"

/* One side is null for a file that only the other build loaded. */
struct resource_pair {
    const struct resource *old, *new;
};
typedef LIST(struct resource_pair) resource_pair_list;

resource_pair_list pair_resources(struct arena *arena, const struct series *old, const struct series *new);
bool resource_differs(const struct resource_pair *pair);

/* Such as "/assets/index-*.js" for "/assets/index-B4f_a2xQ.js". Most URLs stay as they are. */
const char *url_without_hash(struct arena *arena, const char *url);
