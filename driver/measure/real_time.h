/* Waiting for a page that runs in real time. */
#pragma once

#include "measure/pacer.h"

extern const struct pacer_methods real_time_methods;

enum frames_awaited : int {
    FRAMES_DRAWN, /* those whose calls were issued */
    FRAMES_BEGUN, /* and one that the page has asked for */
};

/* Waits for frames to be finished, in every frame and worker. `now_at`, if not null, gets the browser's time. */
[[nodiscard]] bool real_time_await_frames(struct realms *realms, enum frames_awaited awaited, double *now_at,
                                          struct error *error);
