#include "measure/journey.h"

#include <math.h>

#include "base/text.h"
#include "browser/navigation.h"
#include "config/steps.h"
#include "measure/actions.h"
#include "measure/checks.h"
#include "measure/evidence.h"
#include "measure/memory_usage.h"
#include "measure/stop_cause.h"
#include "measure/stored_databases.h"

/* Libraries fill their caches and pools in the first cycles of a repeat, so those are not counted. */
constexpr int WARM_CYCLES = 2;

static bool run_steps(const struct journey *journey, const step_list *steps, struct error *error);

static bool measure_memory(struct pacer *pacer, struct memory_usage *usage, struct error *error)
{
    page_restart_timeout(pacer->page);
    return pacer->methods->quiet(pacer, error) && memory_usage_take(&pacer->page->realms, usage, error);
}

static bool step_memory(struct pacer *pacer, const struct step *step, struct error *error)
{
    struct memory_usage usage;
    if (!measure_memory(pacer, &usage, error))
        return false;
    sample_log_metric(pacer->page->log, arena_printf(pacer->page->arena, "steps.%s.heapBytes", step->text),
                      usage.held[HELD_HEAP]);
    return true;
}

static bool step_repeat(const struct journey *journey, const struct step *step, struct error *error)
{
    struct pacer *pacer = journey->pacer;
    const int cycles[] = {WARM_CYCLES, step->cycles - step->cycles / 2, step->cycles / 2};
    struct memory_usage usage[COUNT_OF(cycles)];
    bool ok = phases_begin(pacer->phases, pacer->page, step, frames_last_at(&pacer->page->frames, INFINITY), error);
    pacer->phases->repeating = true;
    for (size_t part = 0; ok && part < COUNT_OF(cycles); part++) {
        for (int cycle = 0; ok && cycle < cycles[part]; cycle++)
            ok = run_steps(journey, &step->steps, error);
        ok = ok && measure_memory(pacer, &usage[part], error);
    }
    pacer->phases->repeating = false;
    return ok && memory_usage_record_growth(pacer->page->log, step, usage, error);
}

static bool run_step(const struct journey *journey, const struct step *step, struct error *error)
{
    struct pacer *pacer = journey->pacer;
    struct page *page = pacer->page;
    const struct pacer_methods *await = pacer->methods;
    switch (step->kind) {
    case STEP_CLICK:
    case STEP_HOVER:
    case STEP_DRAG:
    case STEP_WHEEL:
    case STEP_TAP:
    case STEP_PINCH:
    case STEP_KEY:
    case STEP_TYPE:
    case STEP_EVALUATE:
    case STEP_SELECT:
    case STEP_SCROLL:
    case STEP_CAMERA:
    case STEP_RESIZE:
    case STEP_OFFLINE:
    case STEP_LOSE_CONTEXT:
    case STEP_RESTORE_CONTEXT:
        return step_act(pacer, step, error);
    case STEP_RELOAD:
        return step_reload(pacer, step, error);
    case STEP_REPEAT:
        return step_repeat(journey, step, error);
    case STEP_WAIT:
        return isnan(step->condition->ms) ? pacer_await_condition(pacer, step->condition, error)
                                          : await->pause(pacer, step->condition->ms, error);
    case STEP_EXPECT:
        return step_expect(page, step, phases_are_measured(pacer->phases), error);
    case STEP_REPORT:
        return step_report(page, step, error);
    case STEP_INVARIANTS:
        return step_invariants(page, step, error);
    case STEP_MEMORY:
        return step_memory(pacer, step, error);
    case STEP_REMEMBER:
        return await->still(pacer, error) && step_remember(journey->camera, step, error);
    case STEP_SAME_PIXELS:
        return await->still(pacer, error) && step_same_pixels(journey->camera, step, error);
    case STEP_SNAPSHOT:
        return (page->log->settings->freeze && !page->scheduler) ||
               (await->still(pacer, error) && step_snapshot(journey->camera, step, error));
    case STEP_TOUR: /* was replaced when it was read */
    case STEP_KIND_COUNT:
    }
    unreachable();
}

/* Says at which step the journey failed. */
static bool fail_at(struct page *page, struct step_position position, struct error *error)
{
    struct fault_facts *cause = stop_cause(page, error);
    if (cause)
        *PUSH(page->log->arena, cause->steps) = position;
    return false;
}

static bool run_steps(const struct journey *journey, const step_list *steps, struct error *error)
{
    struct page *page = journey->pacer->page;
    FOR_EACH (step, *steps) {
        if (step->kind == STEP_SNAPSHOT && text_equal(step->text, journey->last_snapshot))
            return sample_log_stop(page->log, error, (struct fault_facts){FAULT_STOPPED_AT_SNAPSHOT, step->text});
        page_restart_timeout(page);
        if (run_step(journey, step, error))
            continue;
        int number = (int)(step - steps->items) + 1;
        page->log->sample->failed_step = phases_are_measured(journey->pacer->phases) ? number : 0;
        return fail_at(page, (struct step_position){number, step_kind_name(step->kind)}, error);
    }
    return true;
}

static bool load(struct pacer *pacer, const char *url, const struct condition *ready, bool needs_frame,
                 struct error *error)
{
    page_restart_timeout(pacer->page);
    pacer->page->tab->awaited = "the document";
    return page_navigate(pacer->page, url, error) && pacer->methods->load(pacer, ready, needs_frame, error);
}

static bool leave(struct pacer *pacer, struct error *error)
{
    struct page *page = pacer->page;
    const struct settings *settings = page->log->settings;
    page_restart_timeout(page);
    page->tab->awaited = "the page to unload";
    if (!page_navigate(page, "about:blank", error) || !page_update_counts(page, error) ||
        !page_resize(page, &settings->viewport, error) ||
        (settings->cache == CACHE_COLD && !tab_clear_cache(page->tab, error)))
        return false;
    page_forget(page);
    pacer->animated = false;
    return true;
}

bool journey_prepare(const struct journey *journey, struct error *error)
{
    struct pacer *pacer = journey->pacer;
    struct page *page = pacer->page;
    const struct page_options *options = &page->options;
    const struct setup *setup = page->log->settings->setup;
    const char *url = setup && setup->page ? site_url(page->arena, options->site, setup->page) : options->url;
    if (stored_databases_exist(&page->log->settings->storage) &&
        !(stored_databases_restore(page, error) && leave(pacer, error)))
        return false;
    if (setup && !(load(pacer, url, setup->ready, false, error) && run_steps(journey, &setup->steps, error) &&
                   leave(pacer, error))) {
        struct fault_facts *cause = stop_cause(page, error);
        if (cause)
            cause->in_setup = true;
        return false;
    }
    return page->log->settings->cache == CACHE_COLD ||
           (load(pacer, options->url, options->scenario->ready, true, error) && pacer->methods->still(pacer, error) &&
            leave(pacer, error));
}

static bool record_first_frame(struct page *page, struct error *error)
{
    frame_list frames = frames_visible(&page->frames);
    if (!frames.count)
        return evidence_explain_no_frame(page, error);
    sample_log_metric(page->log, "firstVisibleMs", frames.items[0].finished_at - page->realms.origin_at);
    return true;
}

static bool measure_load(struct pacer *pacer, struct error *error)
{
    struct page *page = pacer->page;
    if (!phases_begin(pacer->phases, page, nullptr, 0, error) ||
        !load(pacer, page->options.url, page->options.scenario->ready, !pacer->appears_late, error))
        return false;
    frame_list frames = frames_visible(&page->frames);
    /* A map may be in a dialog that a step opens, or below the fold. */
    page->log->sample->appears_late =
        !frames.count && scenario_acts(page->options.scenario) && !sample_has_faults(page->log->sample);
    if (page->log->sample->appears_late)
        return true;
    if (!record_first_frame(page, error))
        return false;
    if (!pacer->animated)
        sample_log_metric(page->log, "settledMs", frames.items[frames.count - 1].finished_at - page->realms.origin_at);
    if (!page->log->settings->animated || pacer->animated || (page->scheduler && page->log->settings->freeze))
        return true;
    page_restart_timeout(page);
    return pacer->methods->quiet(pacer, error) &&
           (pacer->animated || sample_log_stop(page->log, error, (struct fault_facts){FAULT_NOT_ANIMATED}));
}

bool journey_run(const struct journey *journey, struct error *error)
{
    struct pacer *pacer = journey->pacer;
    struct page *page = pacer->page;
    if (!measure_load(pacer, error) || !run_steps(journey, &page->options.scenario->steps, error))
        return false;
    page_restart_timeout(page);
    if (!pacer->methods->end(pacer, error) || (page->log->sample->appears_late && !record_first_frame(page, error)))
        return false;
    const struct route *unused = router_unused_route(&page->interceptor.router);
    return !unused || sample_log_stop(page->log, error, (struct fault_facts){FAULT_ROUTE_UNUSED, unused->url});
}

static bool come_to_rest(struct pacer *pacer, struct error *error)
{
    page_restart_timeout(pacer->page);
    return pacer->methods->still(pacer, error);
}

static int number_of(const struct journey *journey, const struct step *step)
{
    return (int)(step - journey->pacer->page->options.scenario->steps.items) + 1;
}

bool journey_lend(const struct journey *journey, const struct loan *loan, struct error *error)
{
    struct pacer *pacer = journey->pacer;
    const step_list steps = {pacer->page->options.scenario->steps.items, (size_t)number_of(journey, loan->step)};
    if (!measure_load(pacer, error) || !run_steps(journey, &steps, error) || !come_to_rest(pacer, error))
        return false;
    pacer->phases->repeating = true;
    return loan->use(loan->context, journey, pacer->latency_ms, error);
}

bool journey_undo(const struct journey *journey, const struct step *step, struct error *error)
{
    return (run_steps(journey, &step->steps, error) && come_to_rest(journey->pacer, error)) ||
           fail_at(journey->pacer->page, (struct step_position){number_of(journey, step), "undo"}, error);
}

bool journey_retake(const struct journey *journey, const struct step *step, double *latency_ms, struct error *error)
{
    struct pacer *pacer = journey->pacer;
    page_restart_timeout(pacer->page);
    if (!run_step(journey, step, error) || !come_to_rest(pacer, error))
        return fail_at(pacer->page, (struct step_position){number_of(journey, step), "after its undo"}, error);
    *latency_ms = pacer->latency_ms;
    return true;
}
