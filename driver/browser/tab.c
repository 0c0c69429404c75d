#include "browser/tab.h"

#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"

constexpr int OPEN_TIMEOUT_MS = 30000;
constexpr int STALL_LOOK_MS = 5;
constexpr int IDLE_LOOKS_OF_A_STALL = 50;

#define AUTO_ATTACH "\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true,\"filter\":"
/* Pages and the workers that pages share attach to the browser; all else attaches to its parent. */
#define BROWSER_TARGETS "[{\"type\":\"page\"},{\"type\":\"shared_worker\"},{\"type\":\"service_worker\"}]"
/* A worklet is paused even if the filter leaves it out, and then nobody could resume it. So this takes every other
 * kind. */
#define CHILD_TARGETS                                                                                                  \
    "[{\"type\":\"shared_worker\",\"exclude\":true},{\"type\":\"service_worker\",\"exclude\":true},{}]"

/* A frame or a worker can end, and a document can be replaced, while a call is on its way. */
static void on_posted(void *subject, const struct cdp_call *call)
{
    struct tab *tab = subject;
    tab->unanswered--;
    if (!call->result && !tab->refused && (call->is_malformed || !tab->has_navigated) && !tab->crashed)
        tab->refused = call;
}

void tab_post(struct tab *tab, const char *session, const char *method, const char *params, ...)
{
    va_list arguments;
    va_start(arguments);
    struct cdp_call *call = cdp_send_at(tab->cdp, tab->arena, 0, session, method, params, arguments);
    va_end(arguments);
    call->on_done = on_posted;
    call->context = tab;
    tab->unanswered++;
}

static bool is_watched(const char *type)
{
    return text_index((const char *[]){"page", "iframe", "worker", "shared_worker", "service_worker", nullptr}, type) >=
           0;
}

static enum target_kind kind_of(const char *type)
{
    if (text_equal(type, "iframe"))
        return TARGET_FRAME;
    if (text_equal(type, "page"))
        return TARGET_POPUP;
    return text_equal(type, "service_worker") ? TARGET_SERVICE_WORKER : TARGET_WORKER;
}

static void adopt(struct tab *tab, const char *session, enum target_kind kind, const char *url)
{
    *PUSH(tab->arena, tab->sessions) = session;
    if (kind != TARGET_WORKER)
        tab_post(tab, session, "Inspector.enable", "");
    tab_post(tab, session, "Target.setAutoAttach", AUTO_ATTACH CHILD_TARGETS);
    if (tab->observer.prepare)
        tab->observer.prepare(tab->observer.context, tab, session, kind, url);
}

static void on_attached(struct tab *tab, const char *parent, const cJSON *params)
{
    struct spare_tab *spare = &tab->browser->spare;
    const char *session = arena_strdup(tab->arena, json_string(params, "sessionId"));
    const char *context_id = json_string(params, "targetInfo.browserContextId"),
               *url = json_string(params, "targetInfo.url"), *type = json_string(params, "targetInfo.type");
    if (spare->page_requested && !*spare->session && text_equal(context_id, spare->context_id))
        snprintf(spare->session, sizeof spare->session, "%s", session);
    else if ((*parent ? FIND(tab->sessions, parent) != nullptr : text_equal(context_id, tab->context_id)) &&
             is_watched(type) && !text_starts_with(url, "devtools:"))
        adopt(tab, session, kind_of(type), url);
    tab_post(tab, session, "Runtime.runIfWaitingForDebugger", "");
}

static void on_event(void *context, const char *session, const char *method, const cJSON *params)
{
    struct tab *tab = context;
    tab->heard++;
    if (text_equal(method, "Target.attachedToTarget")) {
        on_attached(tab, session, params);
        return;
    }
    if (text_equal(method, "Target.detachedFromTarget"))
        session = json_string(params, "sessionId");
    const char **known = FIND(tab->sessions, session);
    if (!known)
        return;
    /* Shared and service workers report a crash whenever they end. */
    if (text_equal(method, "Inspector.targetCrashed") && *known == tab->session)
        tab->crashed = true;
    if (text_equal(method, "Target.detachedFromTarget") && *known == tab->session)
        tab->closed = true;
    struct arena *scratch = arena_new();
    struct event event = {.session = *known};
    if (tab->observer.event && event_decode(scratch, method, params, &event))
        tab->observer.event(tab->observer.context, scratch, &event);
    arena_free(scratch);
}

static void dispose(void *subject)
{
    struct tab *tab = subject;
    tab->observer = (struct tab_observer){};
    struct arena *scratch = arena_new();
    struct error ignored;
    if (tab->context_id)
        (void)cdp_wait(tab->cdp,
                       cdp_send(tab->cdp, scratch, "", "Target.disposeBrowserContext", "\"browserContextId\":\"%s\"",
                                tab->context_id),
                       clock_now_ms() + OPEN_TIMEOUT_MS, &ignored);
    cdp_listen(tab->cdp, nullptr, nullptr);
    arena_free(scratch);
}

static bool make_spare_context(struct tab *tab, double deadline_ms, struct error *error)
{
    struct spare_tab *spare = &tab->browser->spare;
    const struct proxy *proxy = &tab->browser->proxy;
    const struct cdp_call *call =
        cdp_send(tab->cdp, tab->arena, "", "Target.createBrowserContext",
                 proxy->servers ? "\"proxyServer\":%s,\"proxyBypassList\":%s" : "",
                 json_quote(tab->arena, proxy->servers), json_quote(tab->arena, proxy->bypass));
    if (!cdp_wait(tab->cdp, call, deadline_ms, error))
        return false;
    snprintf(spare->context_id, sizeof spare->context_id, "%s", json_string(call->result, "browserContextId"));
    return true;
}

void tab_prepare_next(struct tab *tab)
{
    struct spare_tab *spare = &tab->browser->spare;
    if (spare->page_requested)
        return;
    spare->page_requested = true;
    tab_post(tab, "", "Browser.setDownloadBehavior", "\"behavior\":\"deny\",\"browserContextId\":\"%s\"",
             spare->context_id);
    tab_post(tab, "", "Target.createTarget", "\"url\":\"about:blank\",\"browserContextId\":\"%s\"", spare->context_id);
}

static bool open_page(struct tab *tab, double deadline_ms, struct error *error)
{
    struct spare_tab *spare = &tab->browser->spare;
    if (!*spare->context_id) {
        tab_post(tab, "", "Target.setAutoAttach", AUTO_ATTACH BROWSER_TARGETS);
        if (!make_spare_context(tab, deadline_ms, error))
            return false;
    }
    tab_prepare_next(tab);
    while (!*spare->session)
        if (!tab_pump(tab, INFINITY, error))
            return false;
    tab->context_id = arena_strdup(tab->arena, spare->context_id);
    tab->session = arena_strdup(tab->arena, spare->session);
    *spare = (struct spare_tab){};
    adopt(tab, tab->session, TARGET_PAGE, "about:blank");
    return make_spare_context(tab, deadline_ms, error);
}

struct tab *tab_open(struct arena *arena, struct browser *browser, const struct tab_observer *observer,
                     struct error *error)
{
    struct tab *tab = NEW(arena, struct tab);
    *tab = (struct tab){.cdp = browser->cdp, .browser = browser, .arena = arena, .observer = *observer};
    cdp_listen(tab->cdp, on_event, tab);
    arena_defer(arena, dispose, tab);
    tab_set_timeout(tab, OPEN_TIMEOUT_MS);
    if (open_page(tab, clock_now_ms() + OPEN_TIMEOUT_MS, error))
        return tab;
    if (error->kind == ERROR_DEADLINE)
        error_set(error, ERROR_MACHINE, "the browser did not open a page within %d s", OPEN_TIMEOUT_MS / 1000);
    return nullptr;
}

void tab_set_timeout(struct tab *tab, double timeout_ms)
{
    tab->deadline = deadline_start(tab->browser->threads, timeout_ms);
}

void tab_extend_timeout(struct tab *tab, double ms)
{
    tab->deadline.left_ms += ms;
}

static bool fail_for_refusal(const struct cdp_call *call, enum error_kind kind, struct error *error)
{
    return fail(error, kind, "the browser refused %s: %s", call->method, call->problem);
}

static bool is_sound(const struct tab *tab, struct error *error)
{
    if (tab->crashed || tab->closed)
        return fail(error, ERROR_SUBJECT, "the page is gone");
    return !tab->refused || fail_for_refusal(tab->refused, ERROR_MACHINE, error);
}

static void look_for_stall(struct tab *tab)
{
    struct thread_watch *threads = tab->browser->threads;
    tab->idle_looks += !threads || thread_watch_is_idle(threads);
    if (tab->idle_looks < IDLE_LOOKS_OF_A_STALL)
        return;
    tab->idle_looks = 0;
    tab->observer.stalled(tab->observer.context);
}

bool tab_pump(struct tab *tab, double wake_ms, struct error *error)
{
    bool watches = tab->observer.stalled && isinf(wake_ms);
    double look_ms = clock_now_ms() + STALL_LOOK_MS, next_ms = deadline_next_ms(&tab->deadline);
    if (!is_sound(tab, error) || (deadline_has_passed(&tab->deadline) && !clock_within(0, error)) ||
        !cdp_pump(tab->cdp, fmin(watches ? look_ms : wake_ms, next_ms), INFINITY, error))
        return false;
    if (!watches)
        tab->idle_looks = 0;
    else if (clock_now_ms() >= look_ms)
        look_for_stall(tab);
    return true;
}

bool tab_pump_for(struct tab *tab, double ms, struct error *error)
{
    for (double wake_ms = clock_now_ms() + ms; clock_now_ms() < wake_ms;)
        if (!tab_pump(tab, wake_ms, error))
            return false;
    return true;
}

bool tab_pause(struct tab *tab, double ms, struct error *error)
{
    tab_extend_timeout(tab, ms);
    return tab_pump_for(tab, ms, error);
}

bool tab_await_reply(struct tab *tab, const struct cdp_call *call, struct error *error)
{
    while (!call->done)
        if (!tab_pump(tab, INFINITY, error))
            return false;
    return true;
}

bool tab_await(struct tab *tab, const struct cdp_call *call, struct error *error)
{
    return tab_await_reply(tab, call, error) &&
           (call->result || fail_for_refusal(call, call->is_malformed ? ERROR_MACHINE : ERROR_SUBJECT, error));
}

bool tab_await_posted(struct tab *tab, struct error *error)
{
    while (tab->unanswered)
        if (!tab_pump(tab, INFINITY, error))
            return false;
    return is_sound(tab, error);
}

void tab_await_closing(struct tab *tab)
{
    struct error ending;
    while (!tab->closed && cdp_pump(tab->cdp, INFINITY, INFINITY, &ending))
        continue;
}
