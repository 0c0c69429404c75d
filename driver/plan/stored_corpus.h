/* The corpus that a stored artifact ran, and its counterpart in this checkout. */
#pragma once

#include "artifact/stored_artifact.h"
#include "model/scenario.h"

/* `given` if not null; else the file that the artifact names, if that lies below the working folder; else
 * framegate.json. null if there is none of these. */
const char *stored_local_corpus(struct arena *arena, const struct stored *stored, const char *given);

/* The stored definition, placed where the local corpus is. Unless `trusted`, it may run no command in the scenarios
 * that `only` selects, and may reach no folder, host or environment variable that the local corpus does not. */
[[nodiscard]] struct corpus *stored_corpus(struct arena *arena, const struct stored *stored, const char *given,
                                           const string_list *only, bool trusted, struct error *error);
