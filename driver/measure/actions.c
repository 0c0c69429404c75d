/* The steps that do something to the page. */
#include <math.h>

#include "measure/frames.h"
#include "measure/freeze.h"
#include "measure/input.h"
#include "measure/realms.h"
#include "measure/settle.h"
#include "measure/steps.h"

void step_begin_phase(struct visit *visit, const struct step *step, double start_at)
{
    if (!step || visit_is_measured(visit))
        *PUSH(visit->arena, visit->seen.phases) = (struct phase){step, start_at, frames_counts(visit)};
}

static void record_latency(struct visit *visit, const struct step *step, double latency_ms)
{
    if (!visit_is_measured(visit))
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

static bool switch_contexts(struct visit *visit, bool lose, double deadline_ms, struct error *error)
{
    if (!realms_ask_each(visit, ASK_THOSE_THAT_DRAW, lose ? "loseContexts()" : "restoreContexts()", deadline_ms, error))
        return settle_explain(visit, "the page to answer", error);
    double count = 0;
    FOR_EACH (realm, visit->seen.realms)
        count += json_number(realm_answer((*realm)->question), "");
    return count || fail(error, ERROR_SUBJECT, lose ? "no WebGL canvas is visible" : "no earlier step lost a context");
}

static bool act(struct visit *visit, const struct gesture *gesture, double deadline_ms, struct error *error)
{
    const struct step *step = gesture->step;
    if (step->kind == STEP_EVALUATE)
        return evaluate(visit, step->text, deadline_ms, error);
    if (step->kind == STEP_RESIZE)
        return tab_await(visit->tab, visit_set_viewport(visit, &step->size), deadline_ms, error) ||
               settle_explain(visit, "the page to resize", error);
    if (step->kind == STEP_LOSE_CONTEXT || step->kind == STEP_RESTORE_CONTEXT)
        return switch_contexts(visit, step->kind == STEP_LOSE_CONTEXT, deadline_ms, error);
    if (step->kind == STEP_OFFLINE) {
        visit->offline = step->flag;
        return visit_apply_offline(visit, deadline_ms, error) || settle_explain(visit, "the network to switch", error);
    }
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
    const cJSON *answer = nullptr;
    if (!realms_ask_top(visit, arena_printf(arena, "holdsAlready(%s)", source), deadline_ms, &answer, error))
        return error->kind == ERROR_SUBJECT ? fail(error, ERROR_SUBJECT, "%s: %s", what, error->message)
                                            : settle_explain(visit, what, error);
    if (!cJSON_IsTrue(answer)) {
        const char *question = arena_printf(arena, "paintedWith(%s)", source);
        if (!realms_await_top(visit, deadline_ms, error))
            return settle_explain(visit, "a document", error);
        const struct cdp_call *painted = realm_ask(visit, visit->top, question);
        /* Input takes another way to the page than scripts do, and on a busy machine would overtake that one. */
        if (!realms_ask_top(visit, "ping()", deadline_ms, nullptr, error))
            return settle_explain(visit, "the page to answer", error);
        if (!act(visit, gesture, deadline_ms, error))
            return false;
        if (!realms_await_answer(visit, painted, question, deadline_ms, &answer, error) ||
            !settle_frames(visit, FRAMES_DRAWN, deadline_ms, nullptr, error))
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
    return realms_ask_top(visit, question, deadline_ms, nullptr, error) && act(visit, gesture, deadline_ms, error) &&
           freeze_advance(visit, until, visit->settings->freeze->frames, deadline_ms, error);
}

static bool record_action(struct visit *visit, const struct step *step, double start_at, double end_at,
                          struct error *error)
{
    if (step_is_input(step) && visit->input_at)
        start_at = visit->input_at;
    else if (step_is_input(step) && (step->until || step->name))
        return fail(error, ERROR_SUBJECT, "the page received no %s event to time from", input_first_event(step));
    /* The hand's rest before it lets go is not the page's time. */
    if (step->kind == STEP_DRAG && end_at > visit->rest_at + DRAG_REST_MS)
        end_at -= DRAG_REST_MS;
    if (step->until || (step->name && end_at > start_at))
        record_latency(visit, step, end_at - start_at);
    if ((step->kind == STEP_DRAG || step->kind == STEP_WHEEL) && visit_is_measured(visit))
        frames_record_pace(visit, arena_printf(visit->arena, "steps.%s.", step->label), start_at,
                           step->kind == STEP_DRAG ? visit->rest_at : INFINITY);
    return true;
}

bool step_action(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    struct gesture gesture = {step};
    double start_at = 0, end_at = 0;
    /* What the step before asked for is its work, and must not delay this one. The load has waited already. */
    if (visit->seen.phases.count != 1 && !settle_frames(visit, FRAMES_BEGUN, deadline_ms, nullptr, error))
        return settle_explain(visit, "a frame", error);
    step_begin_phase(visit, step, 0);
    if (step_is_input(step) && !input_aim(visit, step, &gesture, deadline_ms, error))
        return false;
    if (visit->sample->frozen)
        return run_frozen_action(visit, &gesture, deadline_ms, error);
    if (!settle_frames(visit, FRAMES_DRAWN, deadline_ms, &start_at, error))
        return settle_explain(visit, "a frame", error);
    visit->awaited_input = nullptr;
    visit->input_at = 0;
    if (visit_is_measured(visit))
        visit->seen.phases.items[visit->seen.phases.count - 1].start_at = start_at;
    if (!(step->until ? act_until : act_and_settle)(visit, &gesture, deadline_ms, &end_at, error))
        return error->kind == ERROR_SUBJECT && visit->input_at && *visit->input_target &&
               fail(error, ERROR_SUBJECT, "%s (the input went to %s)", error->message, visit->input_target);
    return record_action(visit, step, start_at, end_at, error);
}

bool step_reload(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    step_begin_phase(visit, step, frames_last_at(visit, INFINITY));
    visit->top = nullptr;
    cdp_post(visit->tab->cdp, visit->tab->session, "Page.reload", "");
    if (!realms_await_top(visit, deadline_ms, error))
        return settle_explain(visit, "the page to reload", error);
    const struct condition *ready = visit_is_measured(visit) ? visit->scenario->ready : nullptr;
    if (!settle_load(visit, ready, visit_is_measured(visit), deadline_ms, error))
        return false;
    double end_at = frames_last_at(visit, INFINITY);
    if (visit_is_measured(visit) && end_at <= visit->top_origin_at)
        return fail(error, ERROR_SUBJECT, "nothing was drawn after the reload");
    if (step->name && !visit->seen.animated)
        record_latency(visit, step, end_at - visit->top_origin_at);
    return true;
}
