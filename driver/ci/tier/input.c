#include "ci/tier/input.h"

#include <math.h>

constexpr int MAX_STEPS = 1000;

static const struct field step_fields[] = {
    {FIELD("id", STRING, tier_step, id), .required = true},
    {FIELD("command", OBJECT, tier_step, command), "It runs in the working folder.", .shape = &command_line_shape,
     .required = true},
    {FIELD("needs", STRING, tier_step, needs), "Earlier steps that must have passed.", FIELD_LIST},
};
static const struct shape step_shape = {SHAPE("step", tier_step, step_fields)};

static bool check_plan(struct reader *reader, const cJSON *json, void *value)
{
    const struct tier_plan *plan = value;
    if (plan->steps.count > MAX_STEPS)
        return reader_fail(reader, "steps", "at most %d are allowed", MAX_STEPS);
    FOR_EACH (step, plan->steps)
        FOR_EACH (need, step->needs)
            if (!FIND(plan->steps, *need) || FIND(plan->steps, *need) >= step)
                return reader_fail(reader, "steps", "\"%s\" needs \"%s\", which is not an earlier step", step->id,
                                   *need);
    return CHECK_IDS(reader, "steps", plan->steps);
}

static const struct field plan_fields[] = {
    VERSION_FIELD(tier_plan),
    {FIELD("budgetSeconds", NUMBER, tier_plan, budget_seconds), .initial = 120, .min = 0.1, .max = 86400},
    {FIELD("parallel", INT, tier_plan, parallel), "How many steps run at once; by default one for each CPU.", .min = 1,
     .max = 64},
    {FIELD("steps", OBJECT, tier_plan, steps), "They start in this order.", FIELD_LIST, &step_shape, .required = true},
};
const struct shape tier_plan_shape = {SHAPE("tier-plan", tier_plan, plan_fields), .check = check_plan};

static const char *const state_names[] = {"not-run", "running", "passed", "failed", "stopped", nullptr};

static const struct field result_fields[] = {
    {FIELD("id", STRING, tier_result, id), .required = true},
    {FIELD("status", ENUM, tier_result, state), "It is stopped when the budget runs out.", .choices = state_names,
     .required = true},
    {FIELD("startMs", NUMBER, tier_result, start_ms), "On the tier's clock.", .initial = NAN},
    {FIELD("durationMs", NUMBER, tier_result, duration_ms), .initial = NAN},
    {FIELD("exitCode", INT, tier_result, exit_code), "128 and the signal, if one ended it.", .initial = -1,
     .sparse = true},
};
static const struct shape result_shape = {SHAPE("step", tier_result, result_fields)};

static const struct field report_fields[] = {
    CHECKLIST_FIELDS(tier_report, check_status_names),
    {FIELD("budgetMs", NUMBER, tier_report, budget_ms), .required = true},
    {FIELD("setupMs", NUMBER, tier_report, setup_ms), "How long the clock had run before the command began."},
    {FIELD("elapsedMs", NUMBER, tier_report, elapsed_ms), "With that.", .required = true},
    {FIELD("steps", OBJECT, tier_report, steps), nullptr, FIELD_LIST, &result_shape, .required = true},
};
const struct shape tier_report_shape = {SHAPE("tier-report", tier_report, report_fields)};
