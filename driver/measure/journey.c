#include "measure/journey.h"

#include <math.h>

#include "base/clock.h"
#include "base/text.h"
#include "corpus/steps.h"
#include "measure/evidence.h"
#include "measure/frames.h"
#include "measure/freeze.h"
#include "measure/input.h"
#include "measure/realms.h"
#include "measure/settle.h"

/* Set-up steps come before the first phase, and record nothing. */
static bool is_measured(const struct visit *visit)
{
    return visit->seen.phases.count > 0;
}

static void begin_phase(struct visit *visit, const struct step *step, double start_at)
{
    if (!step || is_measured(visit))
        *PUSH(visit->arena, visit->seen.phases) = (struct phase){step, start_at, frames_counts(visit)};
}

static void record_latency(struct visit *visit, const struct step *step, double latency_ms)
{
    if (!is_measured(visit))
        return;
    if (step->headline)
        visit_metric(visit, "interactionLatencyMs", latency_ms);
    if (step->name || !step->headline)
        visit_metric(visit, arena_printf(visit->arena, "steps.%s.latencyMs", step->label), latency_ms);
}

static bool evaluate(struct visit *visit, const char *script, double deadline_ms, struct error *error)
{
    if (!realms_await_top(visit, deadline_ms, error))
        return settle_explain(visit, "a document", error);
    const struct cdp_call *call = realm_run(visit, visit->top, script);
    if (!tab_await(visit->tab, call, deadline_ms, error))
        return settle_explain(visit, "the script to finish", error);
    const char *exception = realm_exception(visit, call);
    return !exception || fail(error, ERROR_SUBJECT, "the script threw %s", exception);
}

static bool act(struct visit *visit, const struct gesture *gesture, double deadline_ms, struct error *error)
{
    const struct step *step = gesture->step;
    if (step->kind == STEP_EVALUATE)
        return evaluate(visit, step->text, deadline_ms, error);
    if (step->kind == STEP_RESIZE)
        return tab_await(visit->tab, visit_set_viewport(visit, &step->size), deadline_ms, error) ||
               settle_explain(visit, "the page to resize", error);
    visit->awaited_input = input_first_event(step);
    return input_perform(visit, gesture, deadline_ms, error);
}

/* Gives the finish of the first frame painted with the step's `until` true. */
static bool act_until(struct visit *visit, const struct gesture *gesture, double deadline_ms, double *end_at,
                      struct error *error)
{
    struct arena *arena = visit->arena;
    const char *source = condition_source(arena, gesture->step->until),
               *what = condition_describe(arena, gesture->step->until);
    const cJSON *answer = NULL;
    if (!realms_ask_top(visit, arena_printf(arena, "holdsAlready(%s)", source), deadline_ms, &answer, error))
        return error->kind == ERROR_SUBJECT ? fail(error, ERROR_SUBJECT, "%s: %s", what, error->message)
                                            : settle_explain(visit, what, error);
    if (!cJSON_IsTrue(answer)) {
        const char *question = arena_printf(arena, "paintedWith(%s)", source);
        if (!realms_await_top(visit, deadline_ms, error))
            return settle_explain(visit, "a document", error);
        const struct cdp_call *painted = realm_ask(visit, visit->top, question);
        if (!act(visit, gesture, deadline_ms, error))
            return false;
        if (!realms_await_answer(visit, painted, question, deadline_ms, &answer, error) ||
            !settle_frames(visit, FRAMES_DRAWN, deadline_ms, NULL, error))
            return settle_explain(visit, what, error);
        /* A worker may have said that it is done while its frame was still being drawn. */
        *end_at = fmax(json_number(answer, "at"), frames_last_at(visit, json_number(answer, "heldAt")));
        if (json_number(answer, "heldAt") >= visit->input_at)
            return true;
    }
    return fail(error, ERROR_SUBJECT, "its `until`, %s, was true before the input, so it would time nothing", what);
}

static bool act_and_settle(struct visit *visit, const struct gesture *gesture, double deadline_ms, double *end_at,
                           struct error *error)
{
    if (!act(visit, gesture, deadline_ms, error) || !settle_quiet(visit, deadline_ms, error))
        return false;
    *end_at = visit->seen.animated ? 0 : frames_last_at(visit, INFINITY);
    return true;
}

static bool run_frozen_action(struct visit *visit, const struct gesture *gesture, double deadline_ms,
                              struct error *error)
{
    const struct condition *until = gesture->step->until;
    const char *question =
        until ? arena_printf(visit->arena, "holdsLatched(%s)", condition_source(visit->arena, until)) : "ping()";
    return realms_ask_top(visit, question, deadline_ms, NULL, error) && act(visit, gesture, deadline_ms, error) &&
           freeze_advance(visit, until, visit->settings->freeze->frames, deadline_ms, error);
}

static bool run_action(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    struct gesture gesture = {step};
    double start_at = 0, end_at = 0;
    /* What the step before asked for is its work, and must not delay this one. The load has waited already. */
    if (visit->seen.phases.count != 1 && !settle_frames(visit, FRAMES_BEGUN, deadline_ms, NULL, error))
        return settle_explain(visit, "a frame", error);
    begin_phase(visit, step, 0);
    if (step_is_input(step) && !input_aim(visit, step, &gesture, deadline_ms, error))
        return false;
    if (visit->sample->frozen)
        return run_frozen_action(visit, &gesture, deadline_ms, error);
    if (!settle_frames(visit, FRAMES_DRAWN, deadline_ms, &start_at, error))
        return settle_explain(visit, "a frame", error);
    visit->awaited_input = NULL;
    visit->input_at = 0;
    if (is_measured(visit))
        visit->seen.phases.items[visit->seen.phases.count - 1].start_at = start_at;
    if (!(step->until ? act_until : act_and_settle)(visit, &gesture, deadline_ms, &end_at, error))
        return false;
    if (step_is_input(step) && !visit->input_at && (step->until || step->name))
        return fail(error, ERROR_SUBJECT, "the page received no %s event to time from", input_first_event(step));
    start_at = step_is_input(step) && visit->input_at ? visit->input_at : start_at;
    if (step->until || (step->name && end_at > start_at))
        record_latency(visit, step, end_at - start_at);
    if ((step->kind == STEP_DRAG || step->kind == STEP_WHEEL) && is_measured(visit))
        frames_record_pace(visit, arena_printf(visit->arena, "steps.%s.", step->label), start_at,
                           step->kind == STEP_DRAG ? visit->rest_at : INFINITY);
    return true;
}

static bool run_reload(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    begin_phase(visit, step, frames_last_at(visit, INFINITY));
    visit->top = NULL;
    cdp_post(visit->tab->cdp, visit->tab->session, "Page.reload", "");
    if (!realms_await_top(visit, deadline_ms, error))
        return settle_explain(visit, "the page to reload", error);
    const struct condition *ready = is_measured(visit) ? visit->scenario->ready : NULL;
    if (!settle_load(visit, ready, is_measured(visit), deadline_ms, error))
        return false;
    double end_at = frames_last_at(visit, INFINITY);
    if (is_measured(visit) && end_at <= visit->top_origin_at)
        return fail(error, ERROR_SUBJECT, "nothing was drawn after the reload");
    if (step->name && !visit->seen.animated)
        record_latency(visit, step, end_at - visit->top_origin_at);
    return true;
}

static bool read_value(struct visit *visit, const struct step *step, double deadline_ms, const cJSON **answer,
                       struct error *error)
{
    const char *question = arena_printf(visit->arena, "read(%s)", condition_source(visit->arena, step->condition));
    return realms_ask_top(visit, question, deadline_ms, answer, error) ||
           settle_explain(visit, condition_describe(visit->arena, step->condition), error);
}

static bool run_expect(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    const cJSON *answer = NULL;
    if (!read_value(visit, step, deadline_ms, &answer, error))
        return false;
    const cJSON *value = json_get(answer, "value"), *special = json_get(answer, "special");
    bool passed = step->equals ? cJSON_Compare(value, step->equals, true) : json_true(answer, "truthy");
    if (passed && !is_measured(visit))
        return true;
    const struct condition *condition = step->condition;
    const char *saw =
        sampler_expectation(visit->sampler, visit->sample, text_or(condition->expression, condition->selector),
                            value ? value : special, passed);
    return passed ||
           fail(error, ERROR_SUBJECT, "expected %s %s, but saw %s", condition_describe(visit->arena, condition),
                step->equals ? arena_printf(visit->arena, "to equal %s", json_print(visit->arena, step->equals))
                : condition->selector ? "to be visible"
                                      : "to be truthy",
                value ? saw : json_string(special, ""));
}

static bool run_report(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    const cJSON *answer = NULL;
    if (!read_value(visit, step, deadline_ms, &answer, error))
        return false;
    const cJSON *value = json_get(answer, "value");
    if (!cJSON_IsNumber(value))
        return fail(error, ERROR_SUBJECT, "%s should be a number, but is %s",
                    condition_describe(visit->arena, step->condition),
                    value ? json_print(visit->arena, value) : json_string(answer, "special"));
    metric_add(visit->sampler->arena, &visit->sample->metrics, arena_printf(visit->arena, "stages.%s", step->name),
               value->valuedouble);
    return true;
}

static bool run_wait(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    bool is_pause = !isnan(step->condition->ms);
    if (visit->sample->frozen)
        return freeze_advance(visit, is_pause ? NULL : step->condition,
                              is_pause ? (int)ceil(step->condition->ms / FRAME_MS) : 0, deadline_ms, error);
    if (is_pause)
        return visit_pause(visit, step->condition->ms, error);
    return settle_condition(visit, step->condition, deadline_ms, error) &&
           (settle_frames(visit, FRAMES_BEGUN, deadline_ms, NULL, error) || settle_explain(visit, "a frame", error));
}

static bool run_snapshot(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    if (visit->settings->freeze && !visit->sample->frozen)
        return true;
    struct picture picture;
    if (!settle_still(visit, deadline_ms, error) || !evidence_screenshot(visit, &picture, deadline_ms, error))
        return false;
    picture.name = step->text;
    *PUSH(visit->sampler->arena, visit->sample->snapshots) = picture;
    return true;
}

static bool run_steps(struct visit *visit, const step_list *steps, struct error *error)
{
    static bool (*const runners[STEP_KIND_COUNT])(struct visit *, const struct step *, double, struct error *) = {
        [STEP_RELOAD] = run_reload, [STEP_WAIT] = run_wait,         [STEP_EXPECT] = run_expect,
        [STEP_REPORT] = run_report, [STEP_SNAPSHOT] = run_snapshot,
    };
    FOR_EACH (step, *steps) {
        const struct hold *hold = visit->sampler->hold;
        if (hold && step->kind == STEP_SNAPSHOT && text_equal(step->text, hold->snapshot))
            return fail(error, ERROR_SUBJECT, "stopped at snapshot \"%s\"", step->text);
        double deadline_ms = clock_now_ms() + visit->settings->timeout_ms;
        if ((runners[step->kind] ? runners[step->kind] : run_action)(visit, step, deadline_ms, error))
            continue;
        int number = (int)(step - steps->items) + 1;
        visit->sample->failed_step = is_measured(visit) ? number : 0;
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
    visit->seen = (struct observed){0};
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
    begin_phase(visit, NULL, 0);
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
           settle_requests(visit, clock_now_ms() + visit->settings->timeout_ms, error);
}
