/* Explains a comparison: what changed between a scenario's baseline and its candidate. */
#pragma once

#include "model/report.h"

/* Lists the metrics of either side in the result's changes. One that pairs have judged already keeps its figures. */
void find_changes(struct arena *arena, struct result *result);
/* Fills in the result's findings. `shader_sources` maps a hash to its text. */
void find_causes(struct arena *arena, struct result *result, const struct table *shader_sources);
