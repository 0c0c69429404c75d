#include "measure/journey.h"

#include <math.h>

#include "base/clock.h"
#include "base/text.h"
#include "config/steps.h"
#include "measure/evidence.h"
#include "measure/frames.h"
#include "measure/intercept.h"
#include "measure/memory_usage.h"
#include "measure/settle.h"
#include "measure/steps.h"

/* Libraries fill their caches and pools in the first cycles of a repeat, so those are not counted. */
constexpr int WARM_CYCLES = 2;

static bool run_steps(struct visit *visit, const step_list *steps, struct error *error);

static bool run_cycles(struct visit *visit, const struct step *step, int cycles, struct memory_usage *usage_now,
                       struct error *error)
{
    for (int cycle = 0; cycle < cycles; cycle++)
        if (!run_steps(visit, &step->steps, error))
            return false;
    return memory_usage_take(visit, usage_now, clock_now_ms() + visit->settings->timeout_ms, error);
}

bool step_repeat(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    struct memory_usage counts[3];
    step_begin_phase(visit, step, frames_last_at(visit, INFINITY));
    visit->repeating = true;
    bool ok = run_cycles(visit, step, WARM_CYCLES, &counts[0], error) &&
              run_cycles(visit, step, step->cycles - step->cycles / 2, &counts[1], error) &&
              run_cycles(visit, step, step->cycles / 2, &counts[2], error);
    visit->repeating = false;
    return ok && census_judge(visit, step, counts, error);
}

static bool run_steps(struct visit *visit, const step_list *steps, struct error *error)
{
    static step_runner *const runners[STEP_KIND_COUNT] = {
#define STEP(kind, key, type, member, takes, needs, runner, ...) runner,
#include "model/step_list.h"
    };
    FOR_EACH (step, *steps) {
        const struct hold *hold = visit->sampler->hold;
        if (hold && step->kind == STEP_SNAPSHOT && text_equal(step->text, hold->snapshot))
            return fail(error, ERROR_SUBJECT, "stopped at snapshot \"%s\"", step->text);
        double deadline_ms = clock_now_ms() + visit->settings->timeout_ms;
        if (runners[step->kind](visit, step, deadline_ms, error))
            continue;
        int number = (int)(step - steps->items) + 1;
        visit->sample->failed_step = visit_is_measured(visit) ? number : 0;
        return error_is_subjects(error) &&
               fail(error, ERROR_SUBJECT, "step %d (%s): %s", number, step_kind_name(step->kind), error->message);
    }
    return true;
}

static bool load(struct visit *visit, const char *url, const struct condition *ready, bool needs_frame,
                 struct error *error)
{
    double deadline_ms = clock_now_ms() + visit->settings->timeout_ms;
    return (visit_navigate(visit, url, deadline_ms, error) || settle_explain(visit, "the document", error)) &&
           settle_load(visit, ready, needs_frame, deadline_ms, error);
}

static bool leave(struct visit *visit, struct error *error)
{
    double deadline_ms = clock_now_ms() + visit->settings->timeout_ms;
    struct cdp *cdp = visit->tab->cdp;
    if (!visit_navigate(visit, "about:blank", deadline_ms, error) ||
        !tab_await(visit->tab, visit_set_viewport(visit, &visit->settings->viewport), deadline_ms, error) ||
        (visit->settings->cache == CACHE_COLD &&
         !tab_await(visit->tab, cdp_send(cdp, visit->arena, visit->tab->session, "Network.clearBrowserCache", ""),
                    deadline_ms, error)))
        return settle_explain(visit, "the page to unload", error);
    visit->seen = (struct observed){};
    return true;
}

bool journey_prepare(struct visit *visit, struct error *error)
{
    const struct setup *setup = visit->settings->setup;
    if (setup) {
        const char *url = setup->page ? site_url(visit->arena, visit->sampler->site, setup->page) : visit->url;
        if (!load(visit, url, setup->ready, false, error) || !run_steps(visit, &setup->steps, error) ||
            !leave(visit, error))
            return error_is_subjects(error) && fail(error, ERROR_SUBJECT, "set-up: %s", error->message);
    }
    double deadline_ms = clock_now_ms() + visit->settings->timeout_ms;
    return visit->settings->cache == CACHE_COLD || (load(visit, visit->url, visit->scenario->ready, true, error) &&
                                                    settle_still(visit, deadline_ms, error) && leave(visit, error));
}

bool journey_run(struct visit *visit, struct error *error)
{
    step_begin_phase(visit, nullptr, 0);
    if (!load(visit, visit->url, visit->scenario->ready, true, error))
        return false;
    frame_list frames = frames_visible(visit, visit->arena);
    if (!frames.count)
        return evidence_explain_no_frame(visit, error);
    visit_metric(visit, "firstVisibleMs", frames.items[0].finished_at - visit->seen.origin_at);
    if (!visit->seen.animated)
        visit_metric(visit, "settledMs", frames.items[frames.count - 1].finished_at - visit->seen.origin_at);
    if (visit->settings->animated && !visit->seen.animated && !visit->sample->frozen) {
        if (!settle_quiet(visit, clock_now_ms() + visit->settings->timeout_ms, error))
            return false;
        if (!visit->seen.animated)
            return fail(error, ERROR_SUBJECT, "the scenario says that the page is animated, but it stopped drawing");
    }
    return run_steps(visit, &visit->scenario->steps, error) &&
           settle_requests(visit, clock_now_ms() + visit->settings->timeout_ms, error) &&
           intercept_check_used(visit, error);
}
