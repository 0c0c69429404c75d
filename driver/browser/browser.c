#include "browser/browser.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"

constexpr int LAUNCH_TIMEOUT_MS = 30000;

static bool fail_to_start(struct arena *arena, struct browser *browser, const char *how, struct error *error)
{
    const char *output = process_log_tail(arena, browser->log);
    const char *remedy =
        strcasestr(output, "sandbox")
            ? "Its sandbox cannot start here. Allow unprivileged user namespaces, or on Debian install "
              "chromium-sandbox; for pages that you trust, pass --no-sandbox."
            : "Check that it is Chromium or Chrome and that its libraries are installed, or name "
              "another with --browser.";
    return fail(error, ERROR_MACHINE, "the browser %s %s. %s Its last output:\n%s", browser->path, how, remedy, output);
}

/* The browser writes its port and its websocket's path into the profile. */
static bool await_endpoint(struct arena *arena, struct browser *browser, const char *profile, double deadline_ms,
                           string_list *endpoint, struct error *error)
{
    const char *path = path_join(arena, profile, "DevToolsActivePort");
    for (;; usleep(500)) {
        struct bytes text;
        if (path_is_file(path) && file_read(arena, path, MEGABYTE, &text, error) &&
            (*endpoint = text_split(arena, (char *)text.data, "\n")).count == 2)
            return true;
        if (process_has_ended(browser->process))
            return fail_to_start(arena, browser, process_describe_end(arena, browser->process->status), error);
        if (!clock_within(deadline_ms, error))
            return error->kind == ERROR_DEADLINE &&
                   fail_to_start(arena, browser, "did not open DevTools in time", error);
    }
}

static bool start_process(struct arena *arena, struct browser *browser, const char *profile, struct error *error)
{
    browser->log = path_join(arena, profile, "browser.log");
    struct process_options options = {.environment = browser_variables(arena, &browser->options), .log = browser->log};
    /* Whatever the browser would leave in the home or temporary folder goes with the profile. */
    *PUSH(arena, options.environment) = arena_printf(arena, "XDG_CONFIG_HOME=%s", profile);
    *PUSH(arena, options.environment) = arena_printf(arena, "XDG_CACHE_HOME=%s", profile);
    *PUSH(arena, options.environment) = arena_printf(arena, "TMPDIR=%s", profile);
    *PUSH(arena, options.arguments) = browser->path;
    FOR_EACH (flag, browser->flags)
        *PUSH(arena, options.arguments) = *flag;
    *PUSH(arena, options.arguments) = arena_printf(arena, "--user-data-dir=%s", profile);
    *PUSH(arena, options.arguments) = "--no-startup-window";
    browser->process = process_start(arena, &options, error);
    return browser->process != nullptr;
}

static bool read_version(struct arena *arena, struct browser *browser, double deadline_ms, struct error *error)
{
    const struct cdp_call *call = cdp_send(browser->cdp, arena, "", "Browser.getVersion", "");
    if (!cdp_wait(browser->cdp, call, deadline_ms, error))
        return false;
    const char *product = json_string(call->result, "product");
    size_t name_length = strcspn(product, "/");
    browser->product = arena_strndup(arena, product, name_length);
    browser->version = product + name_length + (product[name_length] == '/');
    browser->major = (int)strtol(browser->version, nullptr, 10);
    return true;
}

static bool start(struct arena *arena, struct browser *browser, struct error *error)
{
    const char *profile = folder_scratch(arena, error);
    double deadline_ms = clock_now_ms() + LAUNCH_TIMEOUT_MS;
    string_list endpoint;
    if (!profile || !start_process(arena, browser, profile, error) ||
        !await_endpoint(arena, browser, profile, deadline_ms, &endpoint, error))
        return false;
    browser->cdp =
        cdp_connect(arena, (int)strtol(endpoint.items[0], nullptr, 10), endpoint.items[1], deadline_ms, error);
    return browser->cdp && read_version(arena, browser, deadline_ms, error);
}

struct browser *browser_launch(struct arena *arena, const struct browser_options *options, struct error *error)
{
    struct browser *browser = NEW(arena, struct browser);
    browser->options = *options;
    browser->flags = browser_flags(arena, options);
    browser->path = browser_find(arena, options, error);
    if (browser->path && start(arena, browser, error))
        return browser;
    if (error->kind != ERROR_INTERRUPTED)
        error->kind = ERROR_MACHINE;
    return nullptr;
}

static bool list_processes(struct browser *browser, struct arena *arena, const cJSON **processes, struct error *error)
{
    const struct cdp_call *call = cdp_send(browser->cdp, arena, "", "SystemInfo.getProcessInfo", "");
    bool ok = cdp_wait(browser->cdp, call, clock_now_ms() + LAUNCH_TIMEOUT_MS, error);
    if (!ok && error->kind == ERROR_DEADLINE)
        error->kind = ERROR_MACHINE;
    *processes = json_get(call->result, "processInfo");
    return ok;
}

bool browser_watch_threads(struct arena *arena, struct browser *browser, struct error *error)
{
    const cJSON *processes = nullptr, *process = nullptr;
    if (!list_processes(browser, arena, &processes, error))
        return false;
    browser->threads = thread_watch_new(arena, browser->process->group);
    cJSON_ArrayForEach (process, processes) {
        /* A renderer may be ending just now. */
        const char *type = json_string(process, "type");
        if (browser->threads && (text_equal(type, "browser") || text_equal(type, "GPU")) &&
            !thread_watch_sees(browser->threads, json_int(process, "id")))
            browser->threads = nullptr;
    }
    return true;
}

bool browser_gpu_process(struct browser *browser, int *process_id, struct error *error)
{
    struct arena *scratch = arena_new();
    const cJSON *processes = nullptr, *process = nullptr;
    bool ok = list_processes(browser, scratch, &processes, error);
    *process_id = 0;
    cJSON_ArrayForEach (process, processes)
        if (text_equal(json_string(process, "type"), "GPU"))
            *process_id = json_int(process, "id");
    arena_free(scratch);
    return ok;
}
