/* ${env:NAME} in a corpus: which values are credentials, and which choose the work. */
#pragma once

#include "base/shape.h"
#include "model/scenario.h"

/* Fills the corpus's variables from its JSON and the environment, and adds their values to its secrets. */
void variables_read(struct arena *arena, struct corpus *corpus);
/* A reader's `expand`. */
const char *variables_expand(struct reader *reader, const char *text);
/* Adds to the object a fingerprint of each variable in `json` that is no credential. */
void variables_add_fingerprints(struct arena *arena, const struct corpus *corpus, const cJSON *json, cJSON *object);
/* Puts the values of the corpus's variables back into recorded text. */
const char *variables_restore(struct arena *arena, const struct corpus *corpus, const char *text);
