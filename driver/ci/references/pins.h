/* Looks at what a reference corpus pins. */
#pragma once

#include "ci/references/references.h"

/* Offline. What cannot be read is left absent, for the gate to fail. */
struct pins pins_read(struct arena *arena, const struct reference_corpus *corpus);
/* Asks where each licence and terms link leads, and keeps none of its text. A link that fails is a failed check. */
[[nodiscard]] bool pins_refresh_links(struct arena *arena, struct reference_report *report, struct error *error);
