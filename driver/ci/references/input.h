/* The reference corpus. */
#pragma once

#include "ci/references/references.h"

extern const struct shape reference_corpus_shape;

/* A file that holds a credential is refused. */
[[nodiscard]] struct reference_corpus *references_open(struct arena *arena, const char *path, struct error *error);
/* Replaces the pinned tree's id in the file, and no other byte. */
[[nodiscard]] bool references_pin_tree(struct arena *arena, const char *path, const char *tree, struct error *error);
