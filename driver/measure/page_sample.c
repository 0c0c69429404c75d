#include "measure/page_sample.h"

#include "measure/cpu_profile.h"
#include "measure/evidence.h"
#include "measure/flicker.h"
#include "measure/journey.h"
#include "measure/load_record.h"
#include "measure/page_time.h"
#include "measure/questions.h"
#include "measure/real_time.h"
#include "measure/stop_cause.h"

constexpr int FAILED_EVIDENCE_TIMEOUT_MS = 5000;

/* Pages see a crash of the GPU process only as a lost context, or not at all. */
static bool check_gpu_process(struct page *page, const struct launcher *launcher, struct error *error)
{
    int process_id = 0;
    if (!browser_gpu_process(launcher->browser, &process_id, error))
        return false;
    if (process_id != launcher->gpu_process) {
        page->damaged = true;
        sample_log_fault(page->log, (struct fault_facts){FAULT_GPU_CRASHED});
    }
    return true;
}

static bool hold_open(struct page *page, const struct hold *hold)
{
    struct arena *arena = page->arena;
    const struct fault_facts *stop = page->log->stop;
    const char *where = stop ? sample_log_tidy(page->log, arena, fault_words(arena, stop)) : "the journey has run";
    hold->tell(page->options.scenario->id, arena_printf(arena, "%s. Close the window or press Ctrl-C.\n", where));
    tab_await_closing(page->tab);
    return true;
}

static bool start_tracing(struct page *page, const struct sampler *sampler, struct error *error)
{
    if (sampler->trace)
        page->tracer = tracer_new(page->arena, page->tab, page->log);
    return !page->tracer || tracer_start(page->tracer, error);
}

/* The exact pass has none, and records the names so that they are known to be left unmeasured. */
static bool record_long_tasks(struct page *page, struct error *error)
{
    if (!page->scheduler && !question_ask(page, &(struct question){"flushLongTasks()"}, error))
        return false;
    long_tasks_record(&page->long_tasks, page->log);
    return true;
}

/* A journey that failed still leaves its evidence, as far as the page answers. */
static bool travel(struct pacer *pacer, struct sampler *sampler, struct error *error)
{
    struct page *page = pacer->page;
    struct camera camera = {page, sampler->files, sampler};
    const struct journey journey = {pacer, &camera, sampler->hold ? sampler->hold->snapshot : nullptr};
    if (sampler->loan)
        return journey_prepare(&journey, error) && journey_lend(&journey, sampler->loan, error);
    bool ok = journey_prepare(&journey, error) && start_tracing(page, sampler, error) && journey_run(&journey, error) &&
              record_long_tasks(page, error) && flicker_take(page, phases_step(pacer->phases), nullptr, error) &&
              (!page->scheduler || script_work_update(&page->scheduler->script_work, false, error));
    if (!ok && !stop_cause(page, error))
        return false;
    if (sampler->hold)
        return hold_open(page, sampler->hold);
    if (sampler->profile)
        return !ok || cpu_profile_record(page, sampler, error);
    if (page->tracer)
        return tracer_finish(page->tracer, page->realms.origin_at, sampler->files, sampler->trace, error);
    if (ok && page->scheduler && page->log->sample->animated && !record_frame_requests(page, sampler->site, error))
        return false;
    tab_prepare_next(page->tab);
    page_set_timeout(page, ok ? page->log->settings->timeout_ms : FAILED_EVIDENCE_TIMEOUT_MS);
    struct error ignored;
    return !page->tab->crashed && evidence_collect(&camera, sampler, ok, ok ? error : &ignored) && ok;
}

static bool visit(struct page *page, struct sampler *sampler, struct error *error)
{
    struct sample_log *log = page->log;
    struct phases phases = {};
    const struct pacer_methods *methods = !page->scheduler        ? &real_time_methods
                                          : log->settings->freeze ? &frozen_methods
                                                                  : &page_time_methods;
    const struct sample *pass = sampler->series->passes.items;
    struct pacer pacer = {methods,
                          page,
                          &phases,
                          .animates_from = &sampler->animates_from,
                          .is_restless = pass && (pass->animated || pass->inexact == INEXACT_NEVER_IDLE),
                          .appears_late = pass && pass->appears_late,
                          .works_late = pass && pass->works_late};
    *error = (struct error){ERROR_SUBJECT};
    bool ok = travel(&pacer, sampler, error);
    if (sampler->hold)
        return ok;
    if ((!ok && !stop_cause(page, error)) || !page_check_injections(page, error) ||
        !check_gpu_process(page, sampler->launcher, error))
        return false;
    if (page->tab->crashed && !(log->stop && log->stop->code == FAULT_PAGE_CRASHED))
        sample_log_fault(log, (struct fault_facts){FAULT_PAGE_CRASHED, .ends_journey = true});
    bool is_first_measured = !sampler->series->timeline && !log->sample->warmup && !page->scheduler;
    if (page->scheduler) {
        log->sample->inexact = page->scheduler->inexact;
        log->sample->waited_ms = page->scheduler->waited_ms;
        script_work_record(&page->scheduler->script_work, sampler);
        record_request_names(page);
    }
    if (page->realms.origin_at)
        phases_record(&phases, page);
    if (page->realms.origin_at && (is_first_measured || !ok || sample_has_faults(log->sample)))
        record_timeline(page, sampler->series);
    record_resources(page, sampler);
    sampler->page_is_missing = page->is_missing;
    return ok;
}

bool sample_page(struct sampler *sampler, struct sample_log *log, struct error *error)
{
    const struct scenario *scenario = sampler->scenario;
    const struct sample pattern = *log->sample;
    bool webgpu = scenario->settings.webgpu || sampler->needs_webgpu;
    if (!launcher_prepare(sampler->launcher, scenario->settings.device_scale_factor, webgpu, error))
        return false;
    struct arena *arena = arena_new();
    site_activate(sampler->site, &scenario->settings.feeds);
    const struct page_options options = {sampler->launcher->browser,
                                         sampler->site,
                                         scenario,
                                         site_url(arena, sampler->site, scenario->page),
                                         sampler->recorder,
                                         sampler->files,
                                         sampler->needs_every_frame,
                                         flicker_watches(scenario, nullptr),
                                         sampler->launcher->started_at,
                                         .is_profiled = sampler->profile};
    struct page *page = page_open(arena, &options, log, error);
    bool ok = page && visit(page, sampler, error);
    bool damaged = !page || page->damaged || page->tab->crashed;
    bool wants_only_webgpu = page && page->news.asked_for_webgpu && !page->news.asked_for_webgl;
    bool lacked_frames = page && page->news.needs_every_frame && !options.draws_all;
    arena_free(arena);
    if (damaged)
        launcher_discard_browser(sampler->launcher);
    /* WebGPU needs a slower compositor, so only a page that cannot do without it gets it unasked. */
    bool lacked_webgpu = !ok && !webgpu && wants_only_webgpu;
    if (!(lacked_webgpu || lacked_frames) || (!ok && !error_is_subjects(error)))
        return ok;
    sampler->needs_webgpu |= lacked_webgpu;
    sampler->needs_every_frame |= lacked_frames;
    sampler->has_detail = false;
    sampler->series->timeline = nullptr;
    *log->sample = pattern;
    log->stop = nullptr;
    return sample_page(sampler, log, error);
}
