/* The browser that a run measures with. It starts when first needed, and again after a page has damaged it. */
#pragma once

#include "browser/browser.h"
#include "model/environment.h"

struct rig {
    struct arena *arena;
    struct browser_options options;
    struct environment *environment; /* gets the browser's part */
    int pinned_major;                /* if not 0, any other major version is refused */
    struct browser *browser;
    int gpu_process;
    /* private */
    struct arena *browser_arena;
};

/* The browser ends with the arena. */
struct rig *rig_new(struct arena *arena, const struct browser_options *options, struct environment *environment);
/* Makes sure that a browser with these settings runs, on the renderer that was asked for. */
[[nodiscard]] bool rig_prepare(struct rig *rig, double scale_factor, bool webgpu, struct error *error);
void rig_discard_browser(struct rig *rig);
/* Draws a triangle, checks its pixels, and gives WebGL's version string. */
[[nodiscard]] const char *rig_draw_triangle(struct rig *rig, struct error *error);
