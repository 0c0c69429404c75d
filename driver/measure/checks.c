#include "measure/checks.h"

#include "base/text.h"
#include "measure/questions.h"

bool step_expect(struct page *page, const struct step *step, bool is_measured, struct error *error)
{
    struct arena *arena = page->arena;
    const struct condition *condition = step->condition;
    struct question question = question_about(arena, "read", condition);
    if (!question_ask(page, &question, error))
        return false;
    const cJSON *value = json_get(question.answer, "value"), *special = json_get(question.answer, "special");
    bool passed = step->equals ? cJSON_Compare(value, step->equals, true) : json_true(question.answer, "truthy");
    if (passed && !is_measured)
        return true;
    const char *saw = sample_log_expectation(page->log, text_or(condition->expression, condition->selector),
                                             value ? value : special, passed);
    const char *wanted = step->equals          ? arena_printf(arena, "to equal %s", json_print(arena, step->equals))
                         : condition->selector ? "to be visible"
                                               : "to be truthy";
    return passed || sample_log_stop(page->log, error,
                                     (struct fault_facts){FAULT_EXPECTATION,
                                                          arena_printf(arena, "%s %s", question.subject, wanted),
                                                          value ? saw : json_string(special, "")});
}

/* The value of the step's condition if it passes the test; else null, with that fault. */
static const cJSON *read_value(struct page *page, const struct step *step, cJSON_bool (*test)(const cJSON *),
                               enum fault_code code, struct error *error)
{
    struct question question = question_about(page->arena, "read", step->condition);
    if (!question_ask(page, &question, error))
        return nullptr;
    const cJSON *value = json_get(question.answer, "value");
    const char *saw = value ? json_print(page->arena, value) : json_string(question.answer, "special");
    return test(value) || sample_log_stop(page->log, error, (struct fault_facts){code, question.subject, saw})
               ? value
               : nullptr;
}

bool step_report(struct page *page, const struct step *step, struct error *error)
{
    const cJSON *value = read_value(page, step, cJSON_IsNumber, FAULT_NOT_A_NUMBER, error);
    if (value)
        metric_add(page->log->arena, &page->log->sample->metrics, arena_printf(page->arena, "stages.%s", step->name),
                   value->valuedouble);
    return value != nullptr;
}

static cJSON_bool has_members(const cJSON *json)
{
    return cJSON_IsObject(json) && cJSON_GetArraySize(json);
}

bool step_invariants(struct page *page, const struct step *step, struct error *error)
{
    const cJSON *value = read_value(page, step, has_members, FAULT_NOT_AN_OBJECT, error);
    if (value)
        sample_log_invariants(page->log, value);
    return value != nullptr;
}
