/* How the browser is found and started. */
#pragma once

#include "base/error.h"
#include "base/list.h"

enum renderer : int { RENDERER_SWIFTSHADER, RENDERER_LLVMPIPE, RENDERER_GPU };
extern const char *const renderer_names[];

struct browser_options {
    const char *path; /* or null to search */
    enum renderer renderer;
    bool no_sandbox;
    bool headed;
    bool webgpu;
    bool is_untimed; /* nothing that it does is timed */
    double scale_factor;
    string_list hosts; /* that pages may reach besides loopback */
};

/* The program to start: the given path, CHROME_PATH, the headless shell, a full Chromium or Chrome, then a downloaded
 * one. */
[[nodiscard]] const char *browser_find(struct arena *arena, const struct browser_options *options, struct error *error);
/* All flags but those of the profile's folder and of DevTools. */
string_list browser_flags(struct arena *arena, const struct browser_options *options, const string_list *proxy_hosts);
/* The variables that the renderer needs, as NAME=value. */
string_list browser_variables(struct arena *arena, const struct browser_options *options);
/* Whether WebGL's renderer string shows the renderer that was asked for. */
bool renderer_matches(enum renderer renderer, const char *description);
/* Whether pages may reach the host. The same rule as the flags enforce. */
bool browser_may_reach(const struct browser_options *options, const char *host);
