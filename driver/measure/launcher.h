/* The browser that a run measures with. It starts when first needed, and again after a page has damaged it. */
#pragma once

#include "browser/browser.h"
#include "model/environment.h"

struct launcher {
    struct arena *arena;
    struct browser_options options;
    struct environment *environment; /* gets the browser's part */
    int pinned_major;                /* if not 0, any other major version is refused */
    double started_at;               /* a whole second, in milliseconds since 1970 */
    struct browser *browser;
    int gpu_process;
    /* private */
    struct arena *browser_arena;
};

/* The browser ends with the arena. */
struct launcher *launcher_new(struct arena *arena, const struct browser_options *options,
                              struct environment *environment);
/* Another with the same settings. */
struct launcher *launcher_like(struct arena *arena, const struct launcher *model, struct environment *environment);
/* Makes sure that a browser with these settings runs, on the renderer that was asked for. */
[[nodiscard]] bool launcher_prepare(struct launcher *launcher, double scale_factor, bool webgpu, struct error *error);
void launcher_discard_browser(struct launcher *launcher);
/* Draws a triangle, checks its pixels, and gives WebGL's version string. */
[[nodiscard]] const char *launcher_draw_triangle(struct launcher *launcher, struct error *error);
