#include "measure/visit.h"

#include <math.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/url.h"
#include "capture/scripts.h"
#include "measure/credentials.h"
#include "measure/intercept.h"
#include "measure/logs.h"
#include "measure/realms.h"
#include "measure/trace.h"
#include "measure/traffic.h"

void visit_fault(struct visit *visit, enum fault_kind kind, const char *source, const char *format, ...)
{
    struct arena *scratch = arena_new();
    va_list arguments;
    va_start(arguments, format);
    sampler_fault(visit->sampler, visit->sample, kind, arena_vprintf(scratch, format, arguments), source);
    va_end(arguments);
    arena_free(scratch);
}

void visit_metric(struct visit *visit, const char *name, double value)
{
    bool is_time = metric_describe(name).kind == METRIC_TIME;
    metric_add(visit->sampler->arena, &visit->sample->metrics, name, is_time ? round(value * 100) / 100 : value);
}

double visit_last_activity_ms(const struct visit *visit)
{
    return fmax(visit->last_frame_ms, visit->last_request_ms);
}

/* Makes a call that the page's load has to wait for, and that a setting may be wrong for. */
#define PREPARE(visit, ...)                                                                                            \
    (*PUSH((visit)->arena, (visit)->preparations) = cdp_send((visit)->tab->cdp, (visit)->arena, __VA_ARGS__))

bool visit_pause(struct visit *visit, double ms, struct error *error)
{
    for (double wake_ms = clock_now_ms() + ms; clock_now_ms() < wake_ms;)
        if (!tab_pump(visit->tab, wake_ms, INFINITY, error))
            return false;
    return true;
}

const struct cdp_call *visit_set_viewport(struct visit *visit, const number_list *size)
{
    visit->viewport = size;
    return PREPARE(visit, visit->tab->session, "Emulation.setDeviceMetricsOverride",
                   "\"width\":%1$.0f,\"height\":%2$.0f,\"screenWidth\":%1$.0f,\"screenHeight\":%2$.0f,"
                   "\"deviceScaleFactor\":0,\"mobile\":false",
                   size->items[0], size->items[1]);
}

static const struct cdp_call *limit_network(struct visit *visit, const char *session)
{
    const struct network_limits *network =
        visit->settings->network ? visit->settings->network : &(struct network_limits){};
    return cdp_send(visit->tab->cdp, visit->arena, session, "Network.emulateNetworkConditions",
                    "\"offline\":%s,\"latency\":%g,\"downloadThroughput\":%g,\"uploadThroughput\":%g",
                    visit->offline ? "true" : "false", network->latency_ms, network->download_kbps * 125,
                    network->upload_kbps * 125);
}

bool visit_apply_offline(struct visit *visit, double deadline_ms, struct error *error)
{
    /* The page comes last: once it hears that it is offline, its workers must be too. */
    for (size_t i = visit->tab->sessions.count; i--;)
        if (!tab_await(visit->tab, limit_network(visit, visit->tab->sessions.items[i]), deadline_ms, error))
            return false;
    return true;
}

bool visit_is_measured(const struct visit *visit)
{
    return visit->seen.phases.count && !visit->repeating;
}

static void emulate(struct visit *visit, const char *session, enum target_kind kind)
{
    const struct settings *settings = visit->settings;
    struct cdp *cdp = visit->tab->cdp;
    if (settings->network || visit->offline)
        limit_network(visit, session);
    const char *locale = json_quote(visit->arena, settings->locale);
    cdp_post(cdp, session, "Emulation.setUserAgentOverride", "\"userAgent\":\"\",\"acceptLanguage\":%s", locale);
    if (kind != TARGET_PAGE && kind != TARGET_FRAME)
        return;
    PREPARE(visit, session, "Emulation.setTimezoneOverride", "\"timezoneId\":%s",
            json_quote(visit->arena, settings->timezone));
    PREPARE(visit, session, "Emulation.setLocaleOverride", "\"locale\":%s", locale);
    cdp_post(cdp, session, "Emulation.setFocusEmulationEnabled", "\"enabled\":true");
    if (visit->sample->frozen)
        cdp_post(cdp, session, "Animation.setPlaybackRate", "\"playbackRate\":0");
    if (settings->cpu_throttle > 1)
        cdp_post(cdp, session, "Emulation.setCPUThrottlingRate", "\"rate\":%g", settings->cpu_throttle);
}

static void inject(struct visit *visit, const char *session, enum target_kind kind, const char *script,
                   const char *argument)
{
    struct arena *scratch = arena_new();
    const char *source = json_quote(scratch, arena_printf(scratch, "%s(%s)", script, argument));
    if (kind == TARGET_WORKER)
        *PUSH(visit->arena, visit->injections) =
            cdp_send(visit->tab->cdp, visit->arena, session, "Runtime.evaluate", "\"expression\":%s", source);
    else
        cdp_post(visit->tab->cdp, session, "Page.addScriptToEvaluateOnNewDocument", "\"source\":%s", source);
    arena_free(scratch);
}

static const char *probe_settings(struct visit *visit, const char *url)
{
    const struct settings *settings = visit->settings;
    cJSON *json = json_own(visit->arena, cJSON_CreateObject());
    cJSON_AddStringToObject(json, "url", url);
    cJSON_AddBoolToObject(json, "canvas", settings->canvas);
    cJSON_AddBoolToObject(json, "webgl", settings->webgl);
    if (settings->clock)
        cJSON_AddStringToObject(json, "date", settings->clock);
    if (visit->sample->frozen)
        cJSON_AddNumberToObject(json, "seed", settings->freeze->seed);
    bool looks_for_leaks = false;
    FOR_EACH (step, visit->scenario->steps)
        looks_for_leaks |= step->kind == STEP_REPEAT;
    cJSON_AddBoolToObject(json, "leaks", looks_for_leaks);
    return json_print(visit->arena, json);
}

static void prepare_target(void *context, struct tab *tab, const char *session, enum target_kind kind, const char *url)
{
    struct visit *visit = context;
    visit->tab = tab;
    cdp_post(tab->cdp, session, "Runtime.enable", "");
    cdp_post(tab->cdp, session, "Log.enable", "");
    cdp_post(tab->cdp, session, "Network.enable",
             "\"maxTotalBufferSize\":0,\"maxResourceBufferSize\":0,\"maxPostDataSize\":1");
    if (kind != TARGET_WORKER)
        cdp_post(tab->cdp, session, "Page.enable", "");
    intercept_prepare_target(visit, session);
    emulate(visit, session, kind);
    if (kind == TARGET_BYSTANDER)
        return;
    cdp_post(tab->cdp, session, "Runtime.addBinding", "\"name\":\"" PROBE_BINDING "\"");
    inject(visit, session, kind, script_probe, probe_settings(visit, url));
    if (kind != TARGET_WORKER && visit->settings->storage.origins.count)
        inject(visit, session, kind, script_storage, credentials_local_storage(visit));
}

static void on_event(void *context, const char *session, const char *method, const cJSON *params)
{
    struct visit *visit = context;
    struct arena *scratch = arena_new();
    realms_observe(visit, scratch, session, method, params);
    traffic_observe(visit, scratch, session, method, params);
    logs_observe(visit, scratch, session, method, params);
    intercept_observe(visit, scratch, session, method, params);
    trace_observe(visit, scratch, session, method, params);
    arena_free(scratch);
}

bool visit_open(struct visit *visit, struct error *error)
{
    struct url url = {.origin = ""};
    url_parse(visit->arena, visit->url, &url);
    visit->origin = url.origin;
    visit->route_uses = NEW_ARRAY(visit->arena, int, visit->settings->routes.count);
    visit->tab = tab_open(visit->arena, visit->sampler->launcher->browser,
                          &(struct tab_observer){prepare_target, on_event, visit}, error);
    if (!visit->tab)
        return false;
    if (visit->settings->storage.cookies.count)
        PREPARE(visit, "", "Storage.setCookies", "\"browserContextId\":\"%s\",\"cookies\":%s", visit->tab->context_id,
                credentials_cookies(visit));
    visit_set_viewport(visit, &visit->settings->viewport);
    /* Waiting here keeps the start of the renderer process out of the page's time. */
    double deadline_ms = clock_now_ms() + fmax(visit->settings->timeout_ms, 30000);
    for (size_t i = 0; i < visit->preparations.count; i++) {
        const struct cdp_call *call = visit->preparations.items[i];
        if (!tab_await(visit->tab, call, deadline_ms, error))
            return false;
        if (!call->result)
            return fail(error, ERROR_INPUT, "scenario %s: the browser refuses its timezone, locale or cookies: %s",
                        visit->scenario->id, call->problem);
    }
    return true;
}

bool visit_navigate(struct visit *visit, const char *url, double deadline_ms, struct error *error)
{
    visit->top = nullptr;
    const struct cdp_call *call = cdp_send(visit->tab->cdp, visit->arena, visit->tab->session, "Page.navigate",
                                           "\"url\":%s", json_quote(visit->arena, url));
    if (!tab_await(visit->tab, call, deadline_ms, error))
        return false;
    const char *problem = call->result ? json_string(call->result, "errorText") : call->problem;
    const struct request *document = table_get(&visit->seen.request_by_id, json_string(call->result, "loaderId"));
    visit->sampler->page_is_missing = document && document->status == 404;
    if (document && document->status >= 400 && sample_has_faults(visit->sample))
        problem = "the server has no such page, or refuses it";
    if (*problem)
        return fail(error, ERROR_SUBJECT, "cannot open %s: %s", url, problem);
    return realms_await_top(visit, deadline_ms, error);
}
