#include "browser/browser.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/child_port.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "browser/pipe.h"
#include "browser/profile.h"

constexpr int LAUNCH_TIMEOUT_MS = 30000;
constexpr int EXIT_PATIENCE_MS = 1000;
/* The probe uses URL.parse. */
constexpr int OLDEST_MAJOR = 126;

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

/* Gives the port and the websocket's path, which the browser writes into the profile. */
static const char **await_endpoint(struct arena *arena, struct browser *browser, const char *profile,
                                   double deadline_ms, struct error *error)
{
    const char *path = path_join(arena, profile, "DevToolsActivePort");
    for (; !process_has_ended(browser->process) && clock_within(deadline_ms, error); usleep(500)) {
        struct bytes text;
        string_list lines;
        if (path_is_file(path) && file_read(arena, path, MEGABYTE, &text, error) &&
            (lines = text_split(arena, (char *)text.data, "\n")).count == 2)
            return lines.items;
    }
    if (browser->process->ended)
        fail_to_start(arena, browser, process_describe_end(arena, browser->process->status), error);
    else if (error->kind == ERROR_DEADLINE)
        fail_to_start(arena, browser, "did not open DevTools in time", error);
    return nullptr;
}

/* Gives the profile's folder. */
static const char *start_process(struct arena *arena, struct browser *browser, bool piped, struct error *error)
{
    struct process_options options = {.environment = browser_variables(arena, &browser->options), .channel = piped};
    const char *profile = profile_make(arena, &options.environment, error);
    if (!profile)
        return nullptr;
    options.log = browser->log = path_join(arena, profile, "browser.log");
    *PUSH(arena, options.arguments) = browser->path;
    FOR_EACH (flag, browser->flags)
        *PUSH(arena, options.arguments) = *flag;
    *PUSH(arena, options.arguments) = piped ? "--remote-debugging-pipe" : "--remote-debugging-port=0";
    *PUSH(arena, options.arguments) = arena_printf(arena, "--user-data-dir=%s", profile);
    *PUSH(arena, options.arguments) = "--no-startup-window";
    browser->process = process_start(arena, &options, error);
    return browser->process ? profile : nullptr;
}

/* Any local user can connect to the port, and through the browser read our user's files. So it is closed at once.
 * `exposed` says that this failed, or that somebody else had connected. */
static bool start_with_websocket(struct arena *arena, struct browser *browser, double deadline_ms, bool *exposed,
                                 struct error *error)
{
    const char *profile = start_process(arena, browser, false, error);
    const char **endpoint = profile ? await_endpoint(arena, browser, profile, deadline_ms, error) : nullptr;
    if (!endpoint)
        return false;
    int port = (int)strtol(endpoint[0], nullptr, 10);
    if (!(browser->cdp = cdp_connect(arena, port, endpoint[1], deadline_ms, error)))
        return false;
    *exposed = !child_port_close(browser->process->group, port) || !child_port_has_one_visitor(port);
    return true;
}

static bool start_with_pipe(struct arena *arena, struct browser *browser, struct error *error)
{
    if (!start_process(arena, browser, true, error))
        return false;
    browser->cdp = cdp_over(arena, pipe_transport(arena, browser->process->channel));
    return true;
}

static void free_attempt(void *attempt)
{
    arena_free(attempt);
}

static bool start_privately(struct arena *arena, struct browser *browser, double deadline_ms, struct error *error)
{
    const char *wanted = text_or(getenv("FRAMEGATE_DEVTOOLS"), "");
    if (*wanted && !text_equal(wanted, "pipe"))
        return fail(error, ERROR_MACHINE, "FRAMEGATE_DEVTOOLS is \"%s\", and can only be \"pipe\" or unset", wanted);
    if (*wanted || !child_port_can_be_closed())
        return start_with_pipe(arena, browser, error);
    struct arena *attempt = arena_new();
    bool exposed = false, ok = start_with_websocket(attempt, browser, deadline_ms, &exposed, error);
    if (!exposed) {
        arena_defer(arena, free_attempt, attempt);
        return ok;
    }
    arena_free(attempt);
    return start_with_pipe(arena, browser, error);
}

/* A browser that cannot start closes its pipe a moment before it can be seen to have ended. */
static bool fail_to_answer(struct arena *arena, struct browser *browser, struct error *error)
{
    if (error->kind == ERROR_INTERRUPTED)
        return false;
    for (double until_ms = clock_now_ms() + EXIT_PATIENCE_MS; clock_now_ms() < until_ms; usleep(500))
        if (process_has_ended(browser->process))
            return fail_to_start(arena, browser, process_describe_end(arena, browser->process->status), error);
    return fail_to_start(arena, browser, "did not answer over DevTools", error);
}

static bool read_version(struct arena *arena, struct browser *browser, double deadline_ms, struct error *error)
{
    const struct cdp_call *call = cdp_send(browser->cdp, arena, "", "Browser.getVersion", "");
    if (!cdp_wait(browser->cdp, call, deadline_ms, error))
        return fail_to_answer(arena, browser, error);
    const char *product = json_string(call->result, "product");
    size_t name_length = strcspn(product, "/");
    browser->product = arena_strndup(arena, product, name_length);
    browser->version = product + name_length + (product[name_length] == '/');
    browser->major = (int)strtol(browser->version, nullptr, 10);
    return browser->major >= OLDEST_MAJOR ||
           fail(error, ERROR_MACHINE,
                "the browser %s is %s, and framegate needs Chromium or Chrome %d or later. Upgrade it, or name another "
                "with --browser.",
                browser->path, text_clean(arena, product, 100), OLDEST_MAJOR);
}

static bool start(struct arena *arena, struct browser *browser, struct error *error)
{
    double deadline_ms = clock_now_ms() + LAUNCH_TIMEOUT_MS;
    return start_privately(arena, browser, deadline_ms, error) && read_version(arena, browser, deadline_ms, error);
}

struct browser *browser_launch(struct arena *arena, const struct browser_options *options, struct error *error)
{
    struct browser *browser = NEW(arena, struct browser);
    browser->options = *options;
    if (!proxy_from_environment(arena, &options->hosts, &browser->proxy, error))
        return nullptr;
    browser->flags = browser_flags(arena, options, &browser->proxy.hosts);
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
