/* The steps that look at the page. */
#include <math.h>

#include "base/text.h"
#include "measure/evidence.h"
#include "measure/freeze.h"
#include "measure/memory_usage.h"
#include "measure/picture_checks.h"
#include "measure/realms.h"
#include "measure/settle.h"
#include "measure/steps.h"

static bool read_value(struct visit *visit, const struct step *step, double deadline_ms, const cJSON **answer,
                       struct error *error)
{
    const char *question = arena_printf(visit->arena, "read(%s)", condition_source(visit->arena, step->condition));
    return realms_ask_top(visit, question, deadline_ms, answer, error) ||
           settle_explain(visit, condition_describe(visit->arena, step->condition), error);
}

bool step_expect(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    const cJSON *answer = nullptr;
    if (!read_value(visit, step, deadline_ms, &answer, error))
        return false;
    const cJSON *value = json_get(answer, "value"), *special = json_get(answer, "special");
    bool passed = step->equals ? cJSON_Compare(value, step->equals, true) : json_true(answer, "truthy");
    if (passed && !visit_is_measured(visit))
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

static bool fail_for_kind(struct visit *visit, const struct step *step, const cJSON *answer, const char *kind,
                          struct error *error)
{
    const cJSON *value = json_get(answer, "value");
    return fail(error, ERROR_SUBJECT, "%s should be %s, but is %s", condition_describe(visit->arena, step->condition),
                kind, value ? json_print(visit->arena, value) : json_string(answer, "special"));
}

bool step_report(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    const cJSON *answer = nullptr;
    if (!read_value(visit, step, deadline_ms, &answer, error))
        return false;
    const cJSON *value = json_get(answer, "value");
    if (!cJSON_IsNumber(value))
        return fail_for_kind(visit, step, answer, "a number", error);
    metric_add(visit->sampler->arena, &visit->sample->metrics, arena_printf(visit->arena, "stages.%s", step->name),
               value->valuedouble);
    return true;
}

bool step_wait(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    bool is_pause = !isnan(step->condition->ms);
    if (visit->sample->frozen)
        return freeze_advance(visit, is_pause ? nullptr : step->condition,
                              is_pause ? (int)ceil(step->condition->ms / FRAME_MS) : 0, deadline_ms, error);
    if (is_pause)
        return visit_pause(visit, step->condition->ms, error);
    return settle_condition(visit, step->condition, deadline_ms, error) &&
           (settle_frames(visit, FRAMES_BEGUN, deadline_ms, nullptr, error) || settle_explain(visit, "a frame", error));
}

static bool take_picture(struct visit *visit, const struct step *step, struct arena *arena, picture_list *pictures,
                         double deadline_ms, struct error *error)
{
    struct picture picture;
    if (!settle_still(visit, deadline_ms, error) || !evidence_screenshot(visit, &picture, deadline_ms, error))
        return false;
    picture.name = step->text;
    *PUSH(arena, *pictures) = picture;
    return true;
}

bool step_snapshot(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    bool is_for_frozen_pass = visit->settings->freeze && !visit->sample->frozen;
    return is_for_frozen_pass ||
           take_picture(visit, step, visit->sampler->arena, &visit->sample->snapshots, deadline_ms, error);
}

bool step_remember(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    return take_picture(visit, step, visit->arena, &visit->remembered, deadline_ms, error);
}

bool step_same_pixels(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    if (!step_remember(visit, step, deadline_ms, error))
        return false;
    const struct picture *now = &visit->remembered.items[--visit->remembered.count];
    struct pixel_check check = {};
    return pixels_compare(visit->sampler->files, &visit->settings->pixels, FIND(visit->remembered, step->text), now,
                          &check, error) &&
           (check.outcome == PIXELS_SAME || fail(error, ERROR_SUBJECT, "the page does not look as it did at \"%s\": %s",
                                                 step->text, pixel_check_describe(visit->arena, &check)));
}

bool step_invariants(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    const cJSON *answer = nullptr;
    if (!read_value(visit, step, deadline_ms, &answer, error))
        return false;
    const cJSON *value = json_get(answer, "value");
    if (!cJSON_IsObject(value) || !value->child)
        return fail_for_kind(visit, step, answer, "an object with at least one value", error);
    sampler_invariants(visit->sampler, visit->sample, value);
    return true;
}

bool step_memory(struct visit *visit, const struct step *step, double deadline_ms, struct error *error)
{
    struct memory_usage usage_now;
    if (!memory_usage_take(visit, &usage_now, deadline_ms, error))
        return false;
    visit_metric(visit, arena_printf(visit->arena, "steps.%s.heapBytes", step->text), usage_now.held[HELD_HEAP]);
    return true;
}
