/* Waiting until the browser has nothing left to do. */
#pragma once

#include "browser/tab.h"

enum idle_outcome : int {
    IDLE_REACHED,
    IDLE_NOT_NEEDED, /* `is_over` said so first */
    IDLE_OUT_OF_PATIENCE,
};

struct idle_wait {
    double patience_cpu_ms;         /* how much more CPU time the browser may use */
    bool (*is_over)(void *context); /* may be null */
    void *context;
    enum idle_outcome outcome;
};

/* Until no thread of the browser is runnable and all that it sent has been handled. A timer inside the browser, such
 * as that of its next frame, and a response that is on its way do not show. The browser must have its `threads`. */
[[nodiscard]] bool tab_await_idle(struct tab *tab, struct idle_wait *wait, struct error *error);
