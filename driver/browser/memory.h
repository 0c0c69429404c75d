/* What a page's targets hold. */
#pragma once

#include "browser/tab.h"

/* Collects a target's garbage, and gives what is left of its heap; 0 for a worker that has ended. */
[[nodiscard]] bool target_heap_bytes(struct tab *tab, const char *session, double *bytes, struct error *error);
[[nodiscard]] bool tab_count_dom(struct tab *tab, double *nodes, double *listeners, struct error *error);
