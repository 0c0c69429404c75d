#include "measure/page.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/url.h"
#include "browser/coverage.h"
#include "browser/emulation.h"
#include "browser/navigation.h"
#include "browser/profiler.h"
#include "capture/scripts.h"
#include "measure/credentials.h"

constexpr int LEAST_OPEN_TIMEOUT_MS = 30000;
/* Where Date starts in the exact pass: noon of 1 January 2027, and with `freeze` of 2025. */
constexpr double EXACT_EPOCH_MS = 1'798'804'800'000;
constexpr double FROZEN_EPOCH_MS = 1'735'732'800'000;
/* No script runs at 0 on a real clock, and some take 0 for "not yet". */
constexpr int EXACT_START_MS = 100;

static void inject(struct page *page, const char *session, enum target_kind kind, const char *script,
                   const char *argument)
{
    struct arena *scratch = arena_new();
    const char *source = arena_printf(scratch, "%s(%s)", script, argument);
    if (kind == TARGET_WORKER)
        *PUSH(page->arena, page->injections) = script_start(page->tab, session, 0, source, SCRIPT_VALUE_DROPPED);
    else
        script_add_to_documents(page->tab, session, source);
    arena_free(scratch);
}

/* Another server, and what it has signed, go by the real date. */
static bool needs_real_date(const struct page *page)
{
    const struct settings *settings = page->log->settings;
    const struct page_options *options = &page->options;
    return !options->site->is_ours || url_is_web(options->scenario->page) ||
           (options->browser->options.hosts.count && !options->recorder) || settings->setup ||
           settings->headers.count || settings->storage.cookies.count || settings->storage.origins.count;
}

/* Nobody sees a load that is followed at once by another view. */
static bool hides_load(const struct page *page)
{
    const struct scenario *scenario = page->options.scenario;
    bool loads_again = scenario->settings.setup;
    FOR_EACH (step, scenario->steps)
        loads_again |= step->kind == STEP_RELOAD || step->kind == STEP_REPEAT;
    const struct step *first = scenario->steps.items;
    return !scenario->settings.freeze && !loads_again && first && first->kind == STEP_CAMERA && !first->until;
}

static void add_exact_settings(const struct page *page, cJSON *json)
{
    const struct freeze *freeze = page->log->settings->freeze;
    cJSON_AddNumberToObject(json, "seed", freeze ? freeze->seed : 1);
    cJSON_AddNumberToObject(json, "epoch",
                            freeze                  ? FROZEN_EPOCH_MS
                            : needs_real_date(page) ? page->options.real_epoch_ms
                                                    : EXACT_EPOCH_MS);
    cJSON_AddNumberToObject(json, "startMs", freeze ? 0 : EXACT_START_MS);
    cJSON_AddNumberToObject(json, "nowMs", page->scheduler->now_ms);
    cJSON_AddBoolToObject(json, "wholeFrames", freeze != nullptr);
    cJSON_AddBoolToObject(json, "hidesLoad", hides_load(page));
    cJSON_AddBoolToObject(json, "drawsAll", page->options.draws_all);
    cJSON_AddBoolToObject(json, "watchesFlicker", page->options.watches_flicker);
}

static const char *probe_settings(struct page *page, const char *url)
{
    const struct settings *settings = page->log->settings;
    cJSON *json = json_own(page->arena, cJSON_CreateObject());
    cJSON_AddStringToObject(json, "url", url);
    cJSON_AddBoolToObject(json, "canvas", settings->canvas);
    cJSON_AddBoolToObject(json, "webgl", settings->webgl);
    if (settings->clock)
        cJSON_AddStringToObject(json, "date", settings->clock);
    if (page->scheduler)
        add_exact_settings(page, cJSON_AddObjectToObject(json, "exact"));
    if (page->scheduler || scenario_uses_map(page->options.scenario))
        cJSON_AddStringToObject(cJSON_AddObjectToObject(json, "maps"), "selector", text_or(settings->map, ""));
    bool looks_for_leaks = false;
    FOR_EACH (step, page->options.scenario->steps)
        looks_for_leaks |= step->kind == STEP_REPEAT;
    cJSON_AddBoolToObject(json, "leaks", looks_for_leaks);
    return json_print(page->arena, json);
}

static void prepare_target(void *context, struct tab *tab, const char *session, enum target_kind kind, const char *url)
{
    struct page *page = context;
    const struct settings *settings = page->log->settings;
    page->tab = page->realms.tab = tab;
    target_watch(tab, session, kind);
    interceptor_prepare_target(&page->interceptor, tab, session, kind);
    target_emulate(tab, session, kind, &page->emulated, page->requests.offline);
    if (kind == TARGET_POPUP || kind == TARGET_SERVICE_WORKER)
        return;
    if (page->scheduler)
        target_count_blocks(tab, session);
    if (page->options.is_profiled)
        target_start_profile(tab, session);
    script_add_binding(tab, session, PROBE_BINDING);
    inject(page, session, kind, script_probe, probe_settings(page, url));
    if (kind != TARGET_WORKER && settings->storage.origins.count)
        inject(page, session, kind, script_storage,
               credentials_local_storage(page->arena, &settings->storage, page->options.url));
    if (kind != TARGET_WORKER && settings->init_script)
        inject(page, session, kind, PROBE_HANDLE "?.runInitScript",
               arena_printf(page->arena, "() => {%s\n}", settings->init_script->content));
}

static void on_probe_message(struct page *page, struct arena *scratch, const struct event *event)
{
    char *payload = arena_strdup(scratch, event->script.payload);
    const cJSON *message = json_own(scratch, json_parse_message(payload, strlen(payload)));
    const char *type = json_string(message, "type");
    struct realm *realm = realms_find(&page->realms, event->session, event->script.context_id);
    if (!realm && text_equal(type, "hello")) {
        realms_add(&page->realms, event->session, event->script.context_id, message);
        page->requests.last_activity_ms = clock_now_ms();
        if (page->scheduler && json_true(message, "window"))
            target_stop_animations(page->tab, event->session);
    } else if (realm && text_equal(type, "workerFailed")) {
        requests_worker_failed(&page->requests, json_string(message, "source"));
    } else if (realm && text_equal(type, "unusable")) {
        requests_note_unusable(&page->requests, json_string(message, "url"), json_true(message, "hasBytes"));
    } else if (realm && text_equal(type, "unread")) {
        requests_note_unread(&page->requests, json_string(message, "url"));
    } else if (realm && text_equal(type, "connection")) {
        requests_check_host(&page->requests, scratch, json_string(message, "url"));
    } else if (realm) {
        frames_observe(&page->frames, realm, message);
        if (text_equal(realm->session, page->tab->session))
            long_tasks_observe(&page->long_tasks, message);
        probe_news_observe(&page->news, scratch, realm->url, message);
    }
}

static void on_logged(struct page *page, const struct event *event, enum fault_code code)
{
    sample_log_fault(page->log, (struct fault_facts){code, event->message.type, event->message.text,
                                                     .source = event->message.source, .stack = event->message.stack});
}

static void on_dialog(struct page *page, const struct event *event)
{
    const struct dialog_rule *rule = page->log->settings->dialogs;
    /* Dismissing the question whether to leave would cancel our own navigation. */
    bool accept = (rule && rule->answer == DIALOG_ACCEPT) || text_equal(event->message.type, "beforeunload");
    target_answer_dialog(page->tab, event->session, accept, rule ? text_or(rule->prompt_text, "") : "");
    sample_log_dialog(page->log, event->message.type, event->message.text);
}

static void on_event(void *context, struct arena *scratch, const struct event *event)
{
    struct page *page = context;
    switch (event->kind) {
    case EVENT_BINDING_CALLED:
        on_probe_message(page, scratch, event);
        break;
    case EVENT_CONSOLE_ERROR:
        on_logged(page, event, FAULT_CONSOLE_ERROR);
        break;
    case EVENT_BROWSER_ERROR:
        on_logged(page, event, FAULT_BROWSER_ERROR);
        break;
    case EVENT_GL_ERROR:
        on_logged(page, event, FAULT_GL_ERROR);
        break;
    case EVENT_EXCEPTION:
    case EVENT_NULL_THROWN:
        if (!page->damaged) /* our ending of a stuck script throws */
            on_logged(page, event, event->kind == EVENT_EXCEPTION ? FAULT_EXCEPTION : FAULT_NULL_THROWN);
        break;
    case EVENT_FONT_UNUSABLE:
        requests_note_unusable(&page->requests, event->message.source, false);
        break;
    case EVENT_DIALOG:
        on_dialog(page, event);
        break;
    default:
        realms_observe(&page->realms, event);
        requests_observe(&page->requests, scratch, event);
        interceptor_observe(&page->interceptor, page->tab, scratch, event);
        if (page->tracer)
            tracer_observe(page->tracer, scratch, event);
    }
}

static void on_stall(void *page)
{
    scheduler_end_stall(((struct page *)page)->scheduler);
}

/* Waiting here keeps the start of the renderer process out of the page's time. */
static bool apply_settings(struct page *page, struct error *error)
{
    const struct settings *settings = page->log->settings;
    cookie_list cookies = credentials_cookies(page->arena, &settings->storage, page->options.url);
    if (cookies.count)
        tab_set_cookies(page->tab, &cookies);
    tab_set_timeout(page->tab, fmax(settings->timeout_ms, LEAST_OPEN_TIMEOUT_MS));
    if (page_resize(page, &settings->viewport, error) && tab_await_posted(page->tab, error))
        return true;
    return tab_refused_setting(page->tab) &&
           fail(error, ERROR_INPUT, "scenario %s: the browser refuses its timezone, locale or cookies: %s",
                page->options.scenario->id, tab_refused_setting(page->tab));
}

struct page *page_open(struct arena *arena, const struct page_options *options, struct sample_log *log,
                       struct error *error)
{
    struct url url = {.origin = ""};
    url_parse(arena, options->url, &url);
    struct page *page = NEW(arena, struct page);
    *page = (struct page){
        arena,
        *options,
        log,
        .realms = {arena, .log = log},
        .frames = {arena},
        .requests = {arena, log, &page->interceptor.router, &options->browser->options},
        .interceptor = {arena, router_new(arena, options->site, log->settings, url.origin), options->recorder,
                        &page->requests, &page->realms.top},
        .news = {arena, log},
        .emulated = *log->settings,
    };
    struct tab_observer observer = {prepare_target, on_event, page};
    if (log->sample->exact) {
        page->scheduler = scheduler_new(&page->realms, &page->frames, &page->interceptor);
        page->is_hidden = hides_load(page);
        page->emulated.cpu_throttle = 1;
        page->emulated.network = nullptr;
        observer.stalled = on_stall;
    }
    if (tab_open(arena, options->browser, &observer, error) && apply_settings(page, error))
        return page;
    if (page->tab && page->tab->crashed)
        (void)sample_log_stop(log, error, (struct fault_facts){FAULT_PAGE_CRASHED});
    return nullptr;
}

void page_set_timeout(struct page *page, double timeout_ms)
{
    tab_set_timeout(page->tab, timeout_ms);
    if (page->scheduler)
        scheduler_set_timeout(page->scheduler, timeout_ms);
}

void page_restart_timeout(struct page *page)
{
    page_set_timeout(page, page->log->settings->timeout_ms);
}

bool page_serve(struct page *page, const struct cdp_call *call, struct error *error)
{
    return page->scheduler ? scheduler_serve(page->scheduler, call, error) : tab_pump(page->tab, INFINITY, error);
}

void page_prepare_navigation(struct page *page)
{
    page->realms.top = nullptr;
    if (page->scheduler && page->scheduler->now_ms && !page->scheduler->whole_frames)
        script_add_to_documents(page->tab, page->tab->session,
                                arena_printf(page->arena, PROBE_HANDLE "?.beginAt(%.17g)", page->scheduler->now_ms));
}

bool page_navigate(struct page *page, const char *url, struct error *error)
{
    struct navigation navigation;
    page_prepare_navigation(page);
    if (!tab_navigate(page->tab, url, &navigation, error))
        return false;
    const struct request *document = table_get(&page->requests.by_id, navigation.request_id);
    page->is_missing = document && document->status == 404;
    if (document && document->status >= 400 && sample_has_faults(page->log->sample))
        return sample_log_stop(page->log, error, (struct fault_facts){FAULT_PAGE_MISSING, url});
    if (navigation.problem)
        return sample_log_stop(page->log, error, (struct fault_facts){FAULT_CANNOT_OPEN, url, navigation.problem});
    return realms_await_top(&page->realms, error);
}

bool page_resize(struct page *page, const number_list *size, struct error *error)
{
    page->viewport = size;
    page->tab->awaited = "the page to resize";
    return tab_set_viewport(page->tab, size, error);
}

void page_forget(struct page *page)
{
    realms_forget(&page->realms);
    requests_forget(&page->requests);
    page->frames = (struct frame_log){page->arena};
    page->news.stages.count = 0;
    page->long_tasks = (struct long_tasks){};
    if (page->scheduler)
        page->scheduler->script_work = (struct script_work){&page->realms};
}

bool page_update_counts(struct page *page, struct error *error)
{
    return !page->scheduler || script_work_update(&page->scheduler->script_work, true, error);
}

metric_list page_counts(const struct page *page)
{
    metric_list counts = frames_counts(&page->frames);
    double requests = 0, bytes = 0;
    FOR_EACH (request, page->requests.all) {
        requests += (*request)->counted;
        bytes += (*request)->counted ? (*request)->bytes : 0;
    }
    *PUSH(page->arena, counts) = (struct metric){"requests", requests};
    *PUSH(page->arena, counts) = (struct metric){"transferBytes", bytes};
    if (page->scheduler) {
        *PUSH(page->arena, counts) = (struct metric){"scriptWork", page->scheduler->script_work.total};
        *PUSH(page->arena, counts) = (struct metric){"idleFrames", page->idle_frames};
        *PUSH(page->arena, counts) = (struct metric){"flickerFrames", page->flicker_frames};
    }
    return counts;
}

bool page_has_frame(const struct page *page)
{
    return frames_last_at(&page->frames, INFINITY) > page->realms.top_origin_at;
}

double page_last_activity_ms(const struct page *page)
{
    return fmax(page->frames.last_frame_ms, page->requests.last_activity_ms);
}

bool page_check_injections(struct page *page, struct error *error)
{
    FOR_EACH (call, page->injections)
        if (script_exception(page->arena, *call))
            return fail(error, ERROR_MACHINE, "framegate's probe does not work in this browser's workers: %s",
                        script_exception(page->arena, *call));
    return true;
}
