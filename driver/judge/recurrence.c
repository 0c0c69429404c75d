#include "judge/recurrence.h"

#include <math.h>

#include "base/text.h"

bool item_fails_scenario(const struct report *report, const struct item *item)
{
    return item->scenario_id && report_effect(report, item->level) == LEVEL_FAILURE;
}

const char *recurrence_of(const struct item *fault, const struct report *there, const struct report *here)
{
    const struct result *before = FIND(there->results, fault->scenario_id);
    const struct change *change = before && fault->metric ? FIND(before->changes, fault->metric) : nullptr;
    const struct sample *failure = before ? series_failure(&before->series) : nullptr;
    if ((change && change->gated && fault->gate == GATE_RELATIVE) ||
        (failure && failure->kept_open && fault->gate == GATE_INVARIANT))
        return "was not retested, since it takes both builds (use `framegate ab`)";
    bool is_timing = change && isfinite(fault->failure);
    const char *outcome = "did not come back";
    FOR_EACH (item, here->items) {
        if (item->gate != fault->gate)
            continue;
        if (is_timing && !item->scenario_id && item->level == LEVEL_NOT_COMPARED && item->gate == GATE_RELATIVE)
            outcome = "cannot be judged on this machine (use `framegate ab`)";
        if (!text_equal(item->scenario_id, fault->scenario_id) || !text_equal(item->metric, fault->metric))
            continue;
        if (item_fails_scenario(here, item) &&
            (item->gate != GATE_INVARIANT || text_equal(item->message, fault->message)))
            return "came back";
        if (item->level >= LEVEL_NOT_COMPARED)
            outcome =
                item_fails_scenario(here, item) ? "came back in another form" : "cannot be judged on this machine";
    }
    const struct result *result = FIND(here->results, fault->scenario_id);
    return result->series.passed || fault->gate == GATE_INVARIANT ? outcome
                                                                  : "was not reached: the page is broken here";
}
