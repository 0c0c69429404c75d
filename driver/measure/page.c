/* A sample of a page scenario: a fresh browser context, the journey, the evidence, and the books. */
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "measure/evidence.h"
#include "measure/frames.h"
#include "measure/journey.h"
#include "measure/logs.h"
#include "measure/realms.h"
#include "measure/trace.h"

constexpr int MAX_TIMELINE_ENTRIES = 500;
constexpr int MAX_URL_BYTES = 500;
constexpr int FAILED_EVIDENCE_TIMEOUT_MS = 5000;

static double since_origin(const struct visit *visit, double at)
{
    return at ? round((at - visit->seen.origin_at) * 10) / 10 : NAN;
}

static const char *stored_url(struct visit *visit, const char *url)
{
    return redact_clip(visit->arena, sampler_tidy(visit->arena, visit->sampler, url), MAX_URL_BYTES);
}

static void record_counts(struct visit *visit)
{
    struct arena *arena = visit->sampler->arena;
    metric_list totals = frames_counts(visit);
    FOR_EACH (count, totals)
        visit_metric(visit, count->name, count->value);
    FOR_EACH (stage, visit->seen.stages)
        if (!FIND(visit->sample->metrics, stage->name))
            visit_metric(visit, stage->name, stage->value);
    FOR_EACH (phase, visit->seen.phases) {
        const struct step *step = phase->step;
        bool last = phase == visit->seen.phases.items + visit->seen.phases.count - 1;
        const metric_list *end = last ? &totals : &phase[1].counts;
        struct step_record *record = PUSH(arena, visit->sample->steps);
        *record = (struct step_record){step ? step->label : "load",
                                       phase->start_at ? since_origin(visit, phase->start_at) : 0};
        for (size_t i = 0; i < totals.count; i++) {
            struct metric count = {totals.items[i].name, end->items[i].value - phase->counts.items[i].value};
            *PUSH(arena, record->counts) = count;
            if (step && step->name)
                visit_metric(visit, arena_printf(visit->arena, "steps.%s.%s", step->name, count.name), count.value);
        }
    }
}

static void record_timeline(struct visit *visit)
{
    struct arena *arena = visit->sampler->arena;
    struct timeline *timeline = visit->sampler->series->timeline = NEW(arena, struct timeline);
    timeline->sample = (int)visit->sampler->series->samples.count;
    FOR_EACH (entry, visit->seen.requests) {
        const struct request *request = *entry;
        if (timeline->requests.count < MAX_TIMELINE_ENTRIES && !isnan(request->start_at))
            *PUSH(arena, timeline->requests) = (struct request_span){
                arena_strdup(arena, stored_url(visit, request->url)), since_origin(visit, request->start_at),
                since_origin(visit, request->end_at), request->bytes, request->status};
    }
    frame_list frames = frames_visible(visit, visit->arena);
    FOR_EACH (frame, frames)
        if (timeline->frames.count < MAX_TIMELINE_ENTRIES)
            *PUSH(arena, timeline->frames) = since_origin(visit, frame->finished_at);
}

static void add_resource(struct visit *visit, const char *url, const char *hash, double bytes)
{
    struct sampler *sampler = visit->sampler;
    url = stored_url(visit, url);
    if (table_get(&sampler->resources, url))
        return;
    url = arena_strdup(sampler->arena, url);
    table_set(sampler->arena, &sampler->resources, url, url);
    *PUSH(sampler->arena, sampler->series->resources) =
        (struct resource){url, arena_strdup(sampler->arena, hash), bytes};
}

static void record_resources(struct visit *visit)
{
    struct site *site = visit->sampler->site;
    served_list log = site->server ? server_take_log(site->server, visit->arena) : (served_list){};
    FOR_EACH (served, log)
        add_resource(visit, served->url, site_hash(site, served), (double)served->length);
    const char *own = site->is_ours ? arena_printf(visit->arena, "%s/", site->origin) : nullptr;
    FOR_EACH (entry, visit->seen.requests) {
        const struct request *request = *entry;
        const char *own_path = own && text_starts_with(request->url, own) ? request->url + strlen(own) - 1 : nullptr;
        if (!own_path && (request->status || !request->faulted))
            add_resource(visit, request->url, nullptr, request->decoded_bytes);
        else if (own_path && request->status == 404 && !visit->sampler->series->samples.count)
            *PUSH(visit->sampler->arena, visit->sampler->missing) = arena_strdup(visit->sampler->arena, own_path);
    }
}

/* Pages see a crash of the GPU process only as a lost context, or not at all. */
static bool check_gpu_process(struct visit *visit, struct error *error)
{
    struct launcher *launcher = visit->sampler->launcher;
    const struct cdp_call *call = browser_ask_processes(launcher->browser, visit->arena);
    if (!cdp_wait(launcher->browser->cdp, call, clock_now_ms() + FAILED_EVIDENCE_TIMEOUT_MS, error))
        return error->kind == ERROR_DEADLINE && fail(error, ERROR_MACHINE, "%s", error->message);
    if (browser_gpu_process(call) != launcher->gpu_process) {
        visit->damaged = true;
        sample_add_fault(visit->sampler->arena, visit->sample, FAULT_PAGE, "the GPU process crashed", nullptr);
    }
    return true;
}

/* A worker without the probe would draw unseen. */
static bool check_injections(struct visit *visit, struct error *error)
{
    FOR_EACH (call, visit->injections)
        if (realm_exception(visit, *call))
            return fail(error, ERROR_MACHINE, "framegate's probe does not work in this browser's workers: %s",
                        realm_exception(visit, *call));
    return true;
}

static bool hold_open(struct visit *visit, const char *failure)
{
    const char *where = failure ? sampler_tidy(visit->arena, visit->sampler, failure) : "the journey has run";
    visit->sampler->hold->tell(visit->scenario->id,
                               arena_printf(visit->arena, "%s. Close the window or press Ctrl-C.\n", where));
    /* Whether the page or the browser is closed, or Ctrl-C is pressed, the person is done. */
    struct error ending;
    while (!visit->tab->closed && cdp_pump(visit->tab->cdp, INFINITY, INFINITY, &ending))
        continue;
    return true;
}

/* A journey that failed still leaves its evidence, as far as the page answers. */
static bool travel(struct visit *visit, struct error *error)
{
    bool ok = journey_prepare(visit, error) && trace_begin(visit, error) && journey_run(visit, error);
    if (!ok && !error_is_subjects(error))
        return false;
    if (visit->sampler->hold)
        return hold_open(visit, ok ? nullptr : error->message);
    if (visit->recording)
        return trace_end(visit, error);
    tab_prepare_next(visit->tab);
    if (ok)
        return evidence_collect(visit, true, clock_now_ms() + visit->settings->timeout_ms, error);
    struct error ignored;
    if (!visit->tab->crashed)
        (void)evidence_collect(visit, false, clock_now_ms() + FAILED_EVIDENCE_TIMEOUT_MS, &ignored);
    return false;
}

static bool visit_page(struct visit *visit, struct error *error)
{
    if (!visit_open(visit, error))
        return false;
    bool ok = travel(visit, error);
    if (visit->sampler->hold)
        return ok;
    if ((!ok && !error_is_subjects(error)) || !check_injections(visit, error) || !check_gpu_process(visit, error))
        return false;
    struct sample *sample = visit->sample;
    /* Whatever else went wrong at the end followed from it. */
    if (visit->tab->crashed && (ok || !strstr(error->message, TAB_CRASHED))) {
        sample->errors[FAULT_JOURNEY].count = 0;
        ok = fail(error, ERROR_SUBJECT, TAB_CRASHED);
    }
    logs_drop_echoes(sample);
    if (visit->seen.origin_at)
        record_counts(visit);
    bool first_measured = !visit->sampler->series->timeline && !sample->warmup;
    if (visit->seen.origin_at && (first_measured || !ok || sample_has_faults(sample)))
        record_timeline(visit);
    record_resources(visit);
    return ok;
}

bool sample_page(struct sampler *sampler, struct sample *sample, struct error *error)
{
    const struct scenario *scenario = sampler->scenario;
    const struct sample pattern = *sample;
    bool webgpu = scenario->settings.webgpu || sampler->needs_webgpu;
    if (!launcher_prepare(sampler->launcher, scenario->settings.device_scale_factor, webgpu, error))
        return false;
    struct visit visit = {arena_new(), sampler, scenario, &scenario->settings, sample};
    site_activate(sampler->site, &scenario->settings.feeds);
    visit.url = site_url(visit.arena, sampler->site, scenario->page);
    bool ok = visit_page(&visit, error);
    bool damaged = visit.damaged || (visit.tab && visit.tab->crashed);
    arena_free(visit.arena);
    if (damaged)
        launcher_discard_browser(sampler->launcher);
    /* WebGPU needs a slower compositor, so only a page that cannot do without it gets it unasked. */
    if (ok || webgpu || !error_is_subjects(error) || !visit.asked_for_webgpu || visit.asked_for_webgl)
        return ok;
    sampler->needs_webgpu = true;
    sampler->has_detail = false;
    sampler->series->timeline = nullptr;
    *sample = pattern;
    return sample_page(sampler, sample, error);
}
