/* Sets a report beside its baseline. The same code serves `compare`, `run --baseline`, `repro` and `ab`. */
#pragma once

#include "artifact/file_store.h"
#include "artifact/stored_artifact.h"

enum import_extent : int {
    IMPORT_CANDIDATE, /* its own baseline and comparison are dropped */
    IMPORT_WHOLE,
};
/* Copies a stored artifact's files into the file store, and makes its report point at the copies. */
[[nodiscard]] bool baseline_import(struct file_store *files, const struct stored *stored, enum import_extent extent,
                                   struct error *error);
/* Makes an imported report the baseline. `sources` gains its shaders' texts. */
void baseline_attach(struct arena *arena, struct report *report, const struct report *old, const char *label,
                     struct table *sources);
/* For each scenario that has a baseline: how its metrics and pixels changed, and what changed with them. */
[[nodiscard]] bool baseline_explain(struct file_store *files, struct report *report, const struct table *sources,
                                    struct error *error);
/* Lists the texts of the shaders that the report mentions in the report itself. */
void baseline_keep_shaders(struct arena *arena, struct report *report, const struct table *sources);
/* The baseline that the artifact was compared with, as an artifact of its own. */
struct stored *baseline_within(struct arena *arena, const struct stored *stored);
