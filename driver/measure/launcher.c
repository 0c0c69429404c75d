#include "measure/launcher.h"

#include <math.h>

#include "base/clock.h"
#include "browser/script.h"
#include "capture/scripts.h"

constexpr int CHECK_TIMEOUT_MS = 60000;

static const char *const remedies[] = {
    [RENDERER_SWIFTSHADER] = "Use a Chromium build that includes SwiftShader, as Debian's and Google's do.",
    [RENDERER_LLVMPIPE] = "On Debian: sudo apt-get install libegl1 libgles2 libgl1-mesa-dri.",
    [RENDERER_GPU] = "It needs a graphics card with an EGL driver that works without a display.",
};

void launcher_discard_browser(struct launcher *launcher)
{
    arena_free(launcher->browser_arena);
    launcher->browser_arena = nullptr;
    launcher->browser = nullptr;
}

static void close_launcher(void *launcher)
{
    launcher_discard_browser(launcher);
}

struct launcher *launcher_new(struct arena *arena, const struct browser_options *options,
                              struct environment *environment)
{
    struct launcher *launcher = NEW(arena, struct launcher);
    *launcher = (struct launcher){arena, *options, environment, .started_at = floor(clock_epoch_seconds()) * 1000};
    arena_defer(arena, close_launcher, launcher);
    return launcher;
}

struct launcher *launcher_like(struct arena *arena, const struct launcher *model, struct environment *environment)
{
    struct launcher *launcher = launcher_new(arena, &model->options, environment);
    launcher->pinned_major = model->pinned_major;
    launcher->options.hosts.capacity = 0; /* so that adding to them makes a copy */
    return launcher;
}

/* What capture/triangle.js found, in the scratch arena. */
static const cJSON *try_webgl(struct launcher *launcher, struct arena *scratch, bool draw, struct error *error)
{
    const char *name = renderer_names[launcher->options.renderer], *remedy = remedies[launcher->options.renderer];
    struct tab *tab = tab_open(scratch, launcher->browser, &(struct tab_observer){}, error);
    if (!tab)
        return nullptr;
    const struct cdp_call *call =
        script_start(tab, tab->session, 0, arena_printf(scratch, "%s(%s)", script_triangle, json_boolean(draw)),
                     SCRIPT_VALUE_WANTED);
    tab_set_timeout(tab, CHECK_TIMEOUT_MS);
    tab_prepare_next(tab);
    if (!tab_await(tab, call, error)) {
        if (error_is_subjects(error))
            error_set(error, ERROR_MACHINE, "the browser cannot run WebGL on %s: %s. %s", name, error->message, remedy);
        return nullptr;
    }
    const cJSON *found = script_value(call);
    const char *renderer = json_string(found, "renderer");
    if (!*renderer)
        error_set(error, ERROR_MACHINE, "the browser has no WebGL on %s (%s). %s", name, json_string(found, "problem"),
                  remedy);
    else if (!renderer_matches(launcher->options.renderer, renderer))
        error_set(error, ERROR_MACHINE, "the renderer should be %s, but is \"%s\". %s", name, renderer, remedy);
    else
        return found;
    return nullptr;
}

static void record_browser(struct launcher *launcher, const char *renderer)
{
    struct environment *environment = launcher->environment;
    if (environment->browser)
        return;
    environment->browser = arena_strdup(launcher->arena, launcher->browser->product);
    environment->browser_version = arena_strdup(launcher->arena, launcher->browser->version);
    environment->browser_major = launcher->browser->major;
    environment->renderer = arena_strdup(launcher->arena, renderer);
    FOR_EACH (flag, launcher->browser->flags)
        *PUSH(launcher->arena, environment->browser_flags) = arena_strdup(launcher->arena, *flag);
}

static bool verify(struct launcher *launcher, struct arena *scratch, struct error *error)
{
    struct browser *browser = launcher->browser;
    if (launcher->pinned_major && browser->major != launcher->pinned_major)
        return fail(error, ERROR_MACHINE,
                    "the corpus pins browserMajor %d, but %s is version %s. Name another browser "
                    "with --browser, or change the pin.",
                    launcher->pinned_major, browser->path, browser->version);
    const cJSON *found = try_webgl(launcher, scratch, false, error);
    if (!found || !browser_gpu_process(browser, &launcher->gpu_process, error) ||
        !browser_watch_threads(launcher->browser_arena, browser, error))
        return false;
    record_browser(launcher, json_string(found, "renderer"));
    return true;
}

bool launcher_prepare(struct launcher *launcher, double scale_factor, bool webgpu, struct error *error)
{
    if (launcher->browser && launcher->options.scale_factor == scale_factor && launcher->options.webgpu == webgpu)
        return true;
    if (webgpu && launcher->options.renderer != RENDERER_SWIFTSHADER)
        return fail(error, ERROR_MACHINE, "WebGPU pages can be measured only with --renderer swiftshader");
    launcher->options.webgpu = webgpu;
    launcher_discard_browser(launcher);
    launcher->options.scale_factor = scale_factor;
    launcher->browser_arena = arena_new();
    launcher->browser = browser_launch(launcher->browser_arena, &launcher->options, error);
    struct arena *scratch = arena_new();
    bool ok = launcher->browser && verify(launcher, scratch, error);
    arena_free(scratch);
    if (!ok)
        launcher_discard_browser(launcher);
    return ok;
}

const char *launcher_draw_triangle(struct launcher *launcher, struct error *error)
{
    struct arena *scratch = arena_new();
    const cJSON *found = try_webgl(launcher, scratch, true, error);
    const char *version = found ? arena_strdup(launcher->arena, json_string(found, "version")) : nullptr;
    double pixels = json_number(found, "greenPixels");
    if (found && fabs(pixels - TRIANGLE_PIXELS) > TRIANGLE_EDGE_PIXELS) {
        error_set(error, ERROR_MACHINE, "a triangle that should cover %d pixels covered %.0f", TRIANGLE_PIXELS, pixels);
        version = nullptr;
    }
    arena_free(scratch);
    return version;
}
