/* Cookies, headers and Playwright's storageState files: their syntax, and which of their values are secret. */
#pragma once

#include "base/shape.h"
#include "base/table.h"
#include "model/scenario.h"

extern const struct shape cookie_shape, name_value_shape, origin_headers_shape;

/* Adds the contents of the scenario's storageState file to its settings, and its credentials to the corpus's secrets.
 */
[[nodiscard]] bool storage_load(struct arena *arena, struct corpus *corpus, struct table *read_files,
                                struct settings *settings, struct error *error);
