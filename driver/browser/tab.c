#include "browser/tab.h"

#include "base/clock.h"
#include "base/text.h"

enum { OPEN_TIMEOUT_MS = 30000 };

#define AUTO_ATTACH "\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true,\"filter\":"
/* Pages and the workers that pages share attach to the browser; all else attaches to its parent. */
#define BROWSER_TARGETS "[{\"type\":\"page\"},{\"type\":\"shared_worker\"},{\"type\":\"service_worker\"}]"
#define CHILD_TARGETS "[{\"type\":\"iframe\"},{\"type\":\"worker\"}]"

static enum target_kind kind_of(const struct tab *tab, const char *type)
{
    if (text_equal(type, "page"))
        return tab->session ? TARGET_BYSTANDER : TARGET_PAGE;
    if (text_equal(type, "iframe"))
        return TARGET_FRAME;
    return text_equal(type, "service_worker") ? TARGET_BYSTANDER : TARGET_WORKER;
}

static void on_attached(struct tab *tab, const char *parent, const cJSON *params)
{
    const char *session = arena_strdup(tab->arena, json_string(params, "sessionId"));
    bool ours = *parent ? FIND(tab->sessions, parent) != NULL
                        : text_equal(json_string(params, "targetInfo.browserContextId"), tab->context_id);
    if (ours && !text_starts_with(json_string(params, "targetInfo.url"), "devtools:")) {
        enum target_kind kind = kind_of(tab, json_string(params, "targetInfo.type"));
        if (kind == TARGET_PAGE)
            tab->session = session;
        *PUSH(tab->arena, tab->sessions) = session;
        cdp_post(tab->cdp, session, "Inspector.enable", "");
        cdp_post(tab->cdp, session, "Target.setAutoAttach", AUTO_ATTACH CHILD_TARGETS);
        if (tab->observer.prepare)
            tab->observer.prepare(tab->observer.context, tab, session, kind, json_string(params, "targetInfo.url"));
    }
    cdp_post(tab->cdp, session, "Runtime.runIfWaitingForDebugger", "");
}

static void on_event(void *context, const char *session, const char *method, const cJSON *params)
{
    struct tab *tab = context;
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
    if (tab->observer.event)
        tab->observer.event(tab->observer.context, *known, method, params);
}

static void dispose(void *subject)
{
    struct tab *tab = subject;
    cdp_listen(tab->cdp, NULL, NULL);
    if (!tab->context_id)
        return;
    struct arena *scratch = arena_new();
    struct error ignored;
    cdp_wait(
        tab->cdp,
        cdp_send(tab->cdp, scratch, "", "Target.disposeBrowserContext", "\"browserContextId\":\"%s\"", tab->context_id),
        clock_now_ms() + OPEN_TIMEOUT_MS, &ignored);
    arena_free(scratch);
}

static bool open_page(struct tab *tab, double deadline_ms, struct error *error)
{
    struct cdp *cdp = tab->cdp;
    cdp_post(cdp, "", "Target.setAutoAttach", AUTO_ATTACH BROWSER_TARGETS);
    const struct cdp_call *call = cdp_send(cdp, tab->arena, "", "Target.createBrowserContext", "");
    if (!cdp_wait(cdp, call, deadline_ms, error))
        return false;
    tab->context_id = arena_strdup(tab->arena, json_string(call->result, "browserContextId"));
    cdp_post(cdp, "", "Browser.setDownloadBehavior", "\"behavior\":\"deny\",\"browserContextId\":\"%s\"",
             tab->context_id);
    call = cdp_send(cdp, tab->arena, "", "Target.createTarget", "\"url\":\"about:blank\",\"browserContextId\":\"%s\"",
                    tab->context_id);
    if (!cdp_wait(cdp, call, deadline_ms, error))
        return false;
    while (!tab->session)
        if (!cdp_pump(cdp, deadline_ms, deadline_ms, error))
            return false;
    return true;
}

struct tab *tab_open(struct arena *arena, struct browser *browser, const struct tab_observer *observer,
                     struct error *error)
{
    struct tab *tab = NEW(arena, struct tab);
    *tab = (struct tab){.cdp = browser->cdp, .arena = arena, .observer = *observer};
    cdp_listen(tab->cdp, on_event, tab);
    arena_defer(arena, dispose, tab);
    if (open_page(tab, clock_now_ms() + OPEN_TIMEOUT_MS, error))
        return tab;
    if (error->kind == ERROR_DEADLINE)
        error_set(error, ERROR_MACHINE, "the browser did not open a page within %d s", OPEN_TIMEOUT_MS / 1000);
    return NULL;
}

bool tab_pump(struct tab *tab, double wake_ms, double deadline_ms, struct error *error)
{
    return (!tab->crashed || fail(error, ERROR_SUBJECT, "the page's renderer process crashed")) &&
           cdp_pump(tab->cdp, wake_ms, deadline_ms, error);
}

bool tab_await(struct tab *tab, const struct cdp_call *call, double deadline_ms, struct error *error)
{
    while (!call->done)
        if (!tab_pump(tab, deadline_ms, deadline_ms, error))
            return false;
    return true;
}
