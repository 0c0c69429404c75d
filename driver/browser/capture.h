/* Screenshots, traces and profiles. */
#pragma once

#include "browser/tab.h"

[[nodiscard]] bool tab_screenshot(struct tab *tab, struct arena *arena, struct bytes *png, struct error *error);

/* Starts a trace, a CPU profile, and small pictures of the screen, which arrive as EVENT_SCREEN_FRAME. */
[[nodiscard]] bool tab_start_tracing(struct tab *tab, struct error *error);
/* The next picture comes only after this. */
void tab_acknowledge_screen_frame(struct tab *tab, int id);
/* The trace then arrives as events. `profile` gets null if the page has lost it. */
[[nodiscard]] bool tab_stop_tracing(struct tab *tab, const cJSON **profile, struct error *error);
