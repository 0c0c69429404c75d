#include "browser/tab.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"

constexpr int OPEN_TIMEOUT_MS = 30000;

#define AUTO_ATTACH "\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true,\"filter\":"
/* Pages and the workers that pages share attach to the browser; all else attaches to its parent. */
#define BROWSER_TARGETS "[{\"type\":\"page\"},{\"type\":\"shared_worker\"},{\"type\":\"service_worker\"}]"
#define CHILD_TARGETS "[{\"type\":\"iframe\"},{\"type\":\"worker\"}]"

static enum target_kind kind_of(const char *type)
{
    if (text_equal(type, "iframe"))
        return TARGET_FRAME;
    return text_equal(type, "page") || text_equal(type, "service_worker") ? TARGET_BYSTANDER : TARGET_WORKER;
}

static void adopt(struct tab *tab, const char *session, enum target_kind kind, const char *url)
{
    *PUSH(tab->arena, tab->sessions) = session;
    if (kind != TARGET_WORKER)
        cdp_post(tab->cdp, session, "Inspector.enable", "");
    cdp_post(tab->cdp, session, "Target.setAutoAttach", AUTO_ATTACH CHILD_TARGETS);
    if (tab->observer.prepare)
        tab->observer.prepare(tab->observer.context, tab, session, kind, url);
}

static void on_attached(struct tab *tab, const char *parent, const cJSON *params)
{
    struct spare_tab *spare = &tab->browser->spare;
    const char *session = arena_strdup(tab->arena, json_string(params, "sessionId"));
    const char *context_id = json_string(params, "targetInfo.browserContextId"),
               *url = json_string(params, "targetInfo.url");
    if (spare->page_requested && !*spare->session && text_equal(context_id, spare->context_id))
        snprintf(spare->session, sizeof spare->session, "%s", session);
    else if ((*parent ? FIND(tab->sessions, parent) != nullptr : text_equal(context_id, tab->context_id)) &&
             !text_starts_with(url, "devtools:"))
        adopt(tab, session, kind_of(json_string(params, "targetInfo.type")), url);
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
    if (text_equal(method, "Target.detachedFromTarget") && *known == tab->session)
        tab->closed = true;
    if (tab->observer.event)
        tab->observer.event(tab->observer.context, *known, method, params);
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
    const struct cdp_call *call = cdp_send(tab->cdp, tab->arena, "", "Target.createBrowserContext", "");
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
    cdp_post(tab->cdp, "", "Browser.setDownloadBehavior", "\"behavior\":\"deny\",\"browserContextId\":\"%s\"",
             spare->context_id);
    cdp_post(tab->cdp, "", "Target.createTarget", "\"url\":\"about:blank\",\"browserContextId\":\"%s\"",
             spare->context_id);
}

static bool open_page(struct tab *tab, double deadline_ms, struct error *error)
{
    struct spare_tab *spare = &tab->browser->spare;
    if (!*spare->context_id) {
        cdp_post(tab->cdp, "", "Target.setAutoAttach", AUTO_ATTACH BROWSER_TARGETS);
        if (!make_spare_context(tab, deadline_ms, error))
            return false;
    }
    tab_prepare_next(tab);
    while (!*spare->session)
        if (!cdp_pump(tab->cdp, deadline_ms, deadline_ms, error))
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
    if (open_page(tab, clock_now_ms() + OPEN_TIMEOUT_MS, error))
        return tab;
    if (error->kind == ERROR_DEADLINE)
        error_set(error, ERROR_MACHINE, "the browser did not open a page within %d s", OPEN_TIMEOUT_MS / 1000);
    return nullptr;
}

bool tab_pump(struct tab *tab, double wake_ms, double deadline_ms, struct error *error)
{
    if (tab->crashed || tab->closed)
        return fail(error, ERROR_SUBJECT, tab->crashed ? TAB_CRASHED : "the page closed itself");
    return cdp_pump(tab->cdp, wake_ms, deadline_ms, error);
}

bool tab_await(struct tab *tab, const struct cdp_call *call, double deadline_ms, struct error *error)
{
    while (!call->done)
        if (!tab_pump(tab, deadline_ms, deadline_ms, error))
            return false;
    return true;
}
