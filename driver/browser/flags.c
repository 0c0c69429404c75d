#include "browser/flags.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/url.h"
#include "browser/downloaded.h"

const char *const renderer_names[] = {"swiftshader", "llvmpipe", "gpu", nullptr};

/* Every renderer composites in software: it is several times quicker to screenshot, and gives the same DOM pixels. */
static const char *const renderer_flags[] = {
    [RENDERER_SWIFTSHADER] = "--use-angle=swiftshader-webgl --enable-unsafe-swiftshader",
    [RENDERER_LLVMPIPE] = "--use-gl=angle --use-angle=gles-egl --ignore-gpu-blocklist --enable-gpu "
                          "--disable-gpu-compositing",
    [RENDERER_GPU] = "--use-gl=angle --use-angle=gles-egl --ignore-gpu-blocklist --enable-gpu "
                     "--disable-gpu-compositing",
};

/* A WebGPU canvas can be shown only by the GPU compositor, here on SwiftShader's Vulkan. */
static const char webgpu_flags[] = "--use-angle=swiftshader --enable-unsafe-swiftshader "
                                   "--use-vulkan=swiftshader --enable-unsafe-webgpu --use-webgpu-adapter=swiftshader";

static const char common_flags[] =
    "--no-first-run --no-default-browser-check --mute-audio --log-level=3 "
    /* Nothing leaves the machine unasked. */
    "--disable-background-networking --disable-component-update --disable-sync --disable-default-apps "
    "--disable-extensions --disable-component-extensions-with-background-pages --disable-domain-reliability "
    "--disable-client-side-phishing-detection --disable-breakpad --disable-crash-reporter --metrics-recording-only "
    "--no-pings --disable-quic --no-proxy-server --password-store=basic "
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp --webrtc-ip-handling-policy=disable_non_proxied_udp "
    /* Nothing slows a page because nobody looks at it, or ends it because it is slow. */
    "--disable-background-timer-throttling --disable-backgrounding-occluded-windows --disable-renderer-backgrounding "
    "--disable-ipc-flooding-protection --disable-hang-monitor --disable-gpu-watchdog --disable-field-trial-config "
    "--disable-domain-blocking-for-3d-apis "
    /* With RenderDocument, a page gets a mouse at its corner, at some moment of its load. */
    "--disable-features=BackForwardCache,PaintHolding,Translate,MediaRouter,OptimizationHints,HttpsUpgrades,"
    "RenderDocument "
    /* The same page gives the same pixels. */
    "--force-color-profile=srgb --font-render-hinting=none --disable-lcd-text --disable-partial-raster "
    "--disable-smooth-scrolling --disable-checker-imaging";

/* A page is short-lived, and optimizing all that is merely warm costs more than it saves. Hot loops are still
 * optimized. */
static const char untimed_flag[] =
    "--js-flags=--invocation-count-for-maglev=30000,--invocation-count-for-turbofan=300000";

/* The headless shells come first among the names of browsers. */
constexpr int SHELL_COUNT = 2;

const char *browser_find(struct arena *arena, const struct browser_options *options, struct error *error)
{
    static const char *const names[] = {"chromium-headless-shell", "chrome-headless-shell", "chromium",
                                        "google-chrome-stable",    "google-chrome",         "chromium-browser"};
    const char *given = text_or(options->path, text_or(getenv("CHROME_PATH"), "")), *path = nullptr;
    if (*given && !(path = path_of_program(arena, given)))
        error_set(error, ERROR_MACHINE, "%s names %s, which is not a program. Point it at Chromium or Chrome.",
                  options->path ? "--browser" : "CHROME_PATH", given);
    for (size_t i = options->headed ? SHELL_COUNT : 0; !*given && !path && i < COUNT_OF(names); i++)
        path = path_of_program(arena, names[i]);
    if (!*given && !path && !(path = downloaded_browser(arena, options->headed)))
        error_set(error, ERROR_MACHINE,
                  "no browser was found in PATH, or among the downloads of Playwright and Puppeteer. On Debian: sudo "
                  "apt-get install %s. Elsewhere install Chromium or Chrome, "
                  "and name it with --browser or CHROME_PATH if it is not in PATH.",
                  options->headed ? "chromium" : "chromium-headless-shell");
    return path;
}

/* Interception misses websockets, but every kind of connection goes through the resolver: numeric addresses too. */
static const char *resolver_rules(struct arena *arena, const string_list *hosts)
{
    if (FIND(*hosts, "*"))
        return "--host-resolver-rules=EXCLUDE *";
    struct buffer rules = {};
    buffer_puts(&rules, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1");
    FOR_EACH (host, *hosts) {
        int brackets = **host == '[';
        buffer_printf(&rules, ", EXCLUDE %.*s", (int)strlen(*host) - 2 * brackets, *host + brackets);
    }
    return buffer_finish(&rules, arena);
}

bool browser_may_reach(const struct browser_options *options, const char *host)
{
    FOR_EACH (allowed, options->hosts)
        if (**allowed == '*' ? text_ends_with(host, *allowed + 1) : text_equal(host, *allowed))
            return true;
    return url_host_is_loopback(host);
}

string_list browser_flags(struct arena *arena, const struct browser_options *options, const string_list *proxy_hosts)
{
    string_list flags = text_split(
        arena,
        arena_printf(arena, "%s %s", options->webgpu ? webgpu_flags : renderer_flags[options->renderer], common_flags),
        " ");
    /* The feature lets a screenshot do without waiting for a further frame. */
    *PUSH(arena, flags) = options->webgpu ? "--enable-features=Vulkan" : "--enable-features=CDPScreenshotNewSurface";
    string_list resolved = {};
    FOR_EACH (host, options->hosts)
        *PUSH(arena, resolved) = *host;
    FOR_EACH (host, *proxy_hosts)
        *PUSH(arena, resolved) = *host;
    *PUSH(arena, flags) = resolver_rules(arena, &resolved);
    /* An emulated scale does not reach ResizeObserver, so pages would get the wrong canvas size. */
    *PUSH(arena, flags) = arena_printf(arena, "--force-device-scale-factor=%g", options->scale_factor);
    *PUSH(arena, flags) = options->headed ? "--auto-open-devtools-for-tabs" : "--headless";
    if (options->is_untimed)
        *PUSH(arena, flags) = untimed_flag;
    if (options->no_sandbox || geteuid() == 0)
        *PUSH(arena, flags) = "--no-sandbox";
    if (platform_shared_memory_is_small())
        *PUSH(arena, flags) = "--disable-dev-shm-usage";
    return flags;
}

string_list browser_variables(struct arena *arena, const struct browser_options *options)
{
    static const char *const variables[] = {
        [RENDERER_SWIFTSHADER] = "",
        [RENDERER_LLVMPIPE] = "EGL_PLATFORM=surfaceless LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe",
        [RENDERER_GPU] = "EGL_PLATFORM=surfaceless",
    };
    return text_split(arena, variables[options->renderer], " ");
}

bool renderer_matches(enum renderer renderer, const char *description)
{
    if (renderer != RENDERER_GPU)
        return strcasestr(description, renderer_names[renderer]);
    return !renderer_matches(RENDERER_SWIFTSHADER, description) && !renderer_matches(RENDERER_LLVMPIPE, description) &&
           !strcasestr(description, "softpipe");
}
