#include "measure/rig.h"

#include <math.h>

#include "base/clock.h"
#include "browser/tab.h"
#include "capture/scripts.h"

constexpr int CHECK_TIMEOUT_MS = 60000;

static const char *const remedies[] = {
    [RENDERER_SWIFTSHADER] = "Use a Chromium build that includes SwiftShader, as Debian's and Google's do.",
    [RENDERER_LLVMPIPE] = "On Debian: sudo apt-get install libegl1 libgles2 libgl1-mesa-dri.",
    [RENDERER_GPU] = "It needs a graphics card with an EGL driver that works without a display.",
};

void rig_discard_browser(struct rig *rig)
{
    arena_free(rig->browser_arena);
    rig->browser_arena = nullptr;
    rig->browser = nullptr;
}

static void close_rig(void *rig)
{
    rig_discard_browser(rig);
}

struct rig *rig_new(struct arena *arena, const struct browser_options *options, struct environment *environment)
{
    struct rig *rig = NEW(arena, struct rig);
    *rig = (struct rig){arena, *options, environment};
    arena_defer(arena, close_rig, rig);
    return rig;
}

/* What capture/triangle.js found, in the scratch arena. */
static const cJSON *try_webgl(struct rig *rig, struct arena *scratch, bool draw, struct error *error)
{
    const char *name = renderer_names[rig->options.renderer], *remedy = remedies[rig->options.renderer];
    struct tab *tab = tab_open(scratch, rig->browser, &(struct tab_observer){}, error);
    if (!tab)
        return nullptr;
    const struct cdp_call *call =
        cdp_send(tab->cdp, scratch, tab->session, "Runtime.evaluate", "\"returnByValue\":true,\"expression\":%s",
                 json_quote(scratch, arena_printf(scratch, "%s(%s)", script_triangle, draw ? "true" : "false")));
    tab_prepare_next(tab);
    if (!tab_await(tab, call, clock_now_ms() + CHECK_TIMEOUT_MS, error)) {
        if (error_is_subjects(error))
            error_set(error, ERROR_MACHINE, "the browser cannot run WebGL on %s: %s. %s", name, error->message, remedy);
        return nullptr;
    }
    const cJSON *found = json_get(call->result, "result.value");
    const char *renderer = json_string(found, "renderer");
    if (!*renderer)
        error_set(error, ERROR_MACHINE, "the browser has no WebGL on %s (%s). %s", name, json_string(found, "problem"),
                  remedy);
    else if (!renderer_matches(rig->options.renderer, renderer))
        error_set(error, ERROR_MACHINE, "the renderer should be %s, but is \"%s\". %s", name, renderer, remedy);
    else
        return found;
    return nullptr;
}

static void record_browser(struct rig *rig, const char *renderer)
{
    struct environment *environment = rig->environment;
    if (environment->browser)
        return;
    environment->browser = arena_strdup(rig->arena, rig->browser->product);
    environment->browser_version = arena_strdup(rig->arena, rig->browser->version);
    environment->browser_major = rig->browser->major;
    environment->renderer = arena_strdup(rig->arena, renderer);
    FOR_EACH (flag, rig->browser->flags)
        *PUSH(rig->arena, environment->browser_flags) = arena_strdup(rig->arena, *flag);
}

static bool verify(struct rig *rig, struct arena *scratch, struct error *error)
{
    struct browser *browser = rig->browser;
    if (rig->pinned_major && browser->major != rig->pinned_major)
        return fail(error, ERROR_MACHINE,
                    "the corpus pins browserMajor %d, but %s is version %s. Name another browser "
                    "with --browser, or change the pin.",
                    rig->pinned_major, browser->path, browser->version);
    const cJSON *found = try_webgl(rig, scratch, false, error);
    const struct cdp_call *processes = browser_ask_processes(browser, scratch);
    if (!found || !cdp_wait(browser->cdp, processes, clock_now_ms() + CHECK_TIMEOUT_MS, error))
        return false;
    rig->gpu_process = browser_gpu_process(processes);
    record_browser(rig, json_string(found, "renderer"));
    return true;
}

bool rig_prepare(struct rig *rig, double scale_factor, bool webgpu, struct error *error)
{
    if (rig->browser && rig->options.scale_factor == scale_factor && rig->options.webgpu == webgpu)
        return true;
    if (webgpu && rig->options.renderer != RENDERER_SWIFTSHADER)
        return fail(error, ERROR_MACHINE, "WebGPU pages can be measured only with --renderer swiftshader");
    rig->options.webgpu = webgpu;
    rig_discard_browser(rig);
    rig->options.scale_factor = scale_factor;
    rig->browser_arena = arena_new();
    rig->browser = browser_launch(rig->browser_arena, &rig->options, error);
    struct arena *scratch = arena_new();
    bool ok = rig->browser && verify(rig, scratch, error);
    arena_free(scratch);
    if (!ok)
        rig_discard_browser(rig);
    return ok;
}

const char *rig_draw_triangle(struct rig *rig, struct error *error)
{
    struct arena *scratch = arena_new();
    const cJSON *found = try_webgl(rig, scratch, true, error);
    const char *version = found ? arena_strdup(rig->arena, json_string(found, "version")) : nullptr;
    double pixels = json_number(found, "greenPixels");
    if (found && fabs(pixels - TRIANGLE_PIXELS) > TRIANGLE_EDGE_PIXELS) {
        error_set(error, ERROR_MACHINE, "a triangle that should cover %d pixels covered %.0f", TRIANGLE_PIXELS, pixels);
        version = nullptr;
    }
    arena_free(scratch);
    return version;
}
