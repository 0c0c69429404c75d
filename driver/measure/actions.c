#include "measure/actions.h"

#include <math.h>

#include "browser/emulation.h"
#include "browser/navigation.h"
#include "measure/elements.h"
#include "measure/gestures.h"
#include "measure/map_steps.h"
#include "measure/questions.h"
#include "measure/stop_cause.h"

static void record_latency(struct pacer *pacer, const struct step *step, double latency_ms)
{
    struct page *page = pacer->page;
    pacer->latency_ms = latency_ms;
    if (!phases_are_measured(pacer->phases))
        return;
    if (step->headline)
        sample_log_metric(page->log, "interactionLatencyMs", latency_ms);
    if (step->name || !step->headline)
        sample_log_metric(page->log, arena_printf(page->arena, "steps.%s.latencyMs", step->label), latency_ms);
}

static bool evaluate(struct page *page, const char *script, struct error *error)
{
    page->tab->awaited = "the script to finish";
    if (!realms_await_top(&page->realms, error))
        return false;
    const struct cdp_call *call = realm_run(&page->realms, page->realms.top, script);
    /* A script that takes the page to another document gets no result. */
    while (!call->done)
        if (!page_serve(page, call, error))
            return false;
    const char *exception = script_exception(page->arena, call);
    return !exception ||
           sample_log_stop(page->log, error, (struct fault_facts){FAULT_SCRIPT_THREW, .detail = exception});
}

static bool switch_contexts(struct realms *realms, bool lose, struct error *error)
{
    realms->tab->awaited = "the page to answer";
    if (!realms_ask_each(realms, ASK_THOSE_THAT_DRAW, lose ? "loseContexts()" : "restoreContexts()", error))
        return false;
    double count = 0;
    FOR_EACH (realm, realms->all)
        count += json_number(script_value((*realm)->question), "");
    return count || sample_log_stop(realms->log, error,
                                    (struct fault_facts){lose ? FAULT_NO_WEBGL_CANVAS : FAULT_NO_LOST_CONTEXT});
}

static bool act_without_input(struct page *page, const struct step *step, struct error *error)
{
    if (step->kind == STEP_EVALUATE)
        return evaluate(page, step->text, error);
    if (step->element)
        return element_act(page, step, error);
    if (step->kind == STEP_CAMERA)
        return map_show_view(page, step->view, error);
    if (step->kind == STEP_RESIZE)
        return page_resize(page, &step->size, error);
    if (step->kind != STEP_OFFLINE)
        return switch_contexts(&page->realms, step->kind == STEP_LOSE_CONTEXT, error);
    page->requests.offline = step->flag;
    page->tab->awaited = "the network to switch";
    return tab_set_offline(page->tab, page->emulated.network, step->flag, error);
}

static bool act(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    if (step_is_input(gesture->step))
        return gesture_perform(pacer, gesture, error);
    return act_without_input(pacer->page, gesture->step, error) &&
           pacer->methods->input(pacer, nullptr, BEAT_HANDLED, error);
}

/* Gives the finish of the first frame painted with the step's `until` true. */
static bool act_until(struct pacer *pacer, struct gesture *gesture, double *end_at, struct error *error)
{
    struct page *page = pacer->page;
    struct question before = question_about(page->arena, "holdsAlready", gesture->step->until),
                    painted = question_about(page->arena, "paintedWith", gesture->step->until);
    if (!question_ask(page, &before, error))
        return false;
    if (!cJSON_IsTrue(before.answer)) {
        /* Input takes another way to the page than scripts do, and on a busy machine would overtake the question. */
        if (!question_start(page, &painted, error) || !question_ask(page, &(struct question){"ping()"}, error) ||
            !act(pacer, gesture, error) || !question_await(page, &painted, error) ||
            !pacer->methods->after_until(pacer, error))
            return false;
        /* A worker may have said that it is done while its frame was still being drawn. */
        double held_at = json_number(painted.answer, "heldAt");
        *end_at = fmax(json_number(painted.answer, "at"), frames_last_at(&page->frames, held_at));
        if (held_at >= page->news.input.at)
            return true;
    }
    return sample_log_stop(page->log, error, (struct fault_facts){FAULT_UNTIL_HELD_BEFORE, before.subject});
}

static bool act_and_settle(struct pacer *pacer, struct gesture *gesture, double *end_at, struct error *error)
{
    if (!map_hide_frames(pacer->page, gesture->step, error) || !act(pacer, gesture, error) ||
        !pacer->methods->quiet(pacer, error) || !map_show_frames(pacer, error))
        return false;
    *end_at = pacer->animated ? 0 : frames_last_at(&pacer->page->frames, INFINITY);
    return true;
}

static bool record_action(struct pacer *pacer, const struct gesture *gesture, double start_at, double end_at,
                          struct error *error)
{
    struct page *page = pacer->page;
    const struct step *step = gesture->step;
    if (page->news.input.at)
        start_at = page->news.input.at;
    else if (step_is_input(step) && (step->until || step->name))
        return sample_log_stop(page->log, error, (struct fault_facts){FAULT_INPUT_LOST, gesture_first_event(step)});
    if (step->until || (step->name && end_at > start_at))
        record_latency(pacer, step, end_at - start_at);
    if ((gesture->rest_at || step->kind == STEP_WHEEL) && phases_are_measured(pacer->phases))
        frames_record_pace(&page->frames, page->log, arena_printf(page->arena, "steps.%s.", step->label), start_at,
                           gesture->rest_at ? gesture->rest_at : INFINITY);
    return true;
}

static bool act_timed(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    double start_at = 0, end_at = 0;
    if (!pacer->methods->frames(pacer, FRAMES_DRAWN, error) || !realms_now(&pacer->page->realms, &start_at, error))
        return false;
    if (phases_are_measured(pacer->phases))
        pacer->phases->all.items[pacer->phases->all.count - 1].start_at = start_at;
    return (gesture->step->until ? act_until : act_and_settle)(pacer, gesture, &end_at, error) &&
           record_action(pacer, gesture, start_at, end_at, error);
}

bool step_act(struct pacer *pacer, const struct step *step, struct error *error)
{
    struct page *page = pacer->page;
    struct gesture gesture = {step};
    /* What the step before asked for is its work, and must not delay this one. The load has waited already. */
    if ((pacer->phases->all.count != 1 && !pacer->methods->frames(pacer, FRAMES_BEGUN, error)) ||
        !phases_begin(pacer->phases, page, step, 0, error))
        return false;
    page->news.input = (struct awaited_input){};
    if (gesture_aim(pacer, &gesture, error) && act_timed(pacer, &gesture, error))
        return true;
    struct fault_facts *cause = stop_cause(page, error);
    if (cause)
        cause->input_target = arena_strdup(page->log->arena, page->news.input.target);
    return false;
}

bool step_reload(struct pacer *pacer, const struct step *step, struct error *error)
{
    struct page *page = pacer->page;
    bool is_measured = phases_are_measured(pacer->phases);
    if (!phases_begin(pacer->phases, page, step, frames_last_at(&page->frames, INFINITY), error))
        return false;
    page_prepare_navigation(page);
    page->tab->awaited = "the page to reload";
    tab_reload(page->tab);
    if (!realms_await_top(&page->realms, error) ||
        !pacer->methods->load(pacer, is_measured ? page->options.scenario->ready : nullptr, is_measured, error))
        return false;
    if (is_measured && !page_has_frame(page))
        return sample_log_stop(page->log, error, (struct fault_facts){FAULT_NO_FRAME_AFTER_RELOAD});
    if (step->name && !pacer->animated)
        record_latency(pacer, step, frames_last_at(&page->frames, INFINITY) - page->realms.top_origin_at);
    return true;
}
