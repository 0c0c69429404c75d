/* Absolute budgets. */
#include <math.h>

#include "base/text.h"
#include "judge/judge.h"

constexpr int LEAST_SAMPLES_FOR_SPREAD = 3;
constexpr int NEAR_NAME_DISTANCE = 3;

static void add_verdict(struct arena *arena, struct report *report, const struct result *result, enum gate gate,
                        const struct bound *bound, double actual, const char *subject, const char *unit)
{
    enum level level = judge_level(actual, bound->warning, bound->failure, bound->direction);
    bool warns = level == LEVEL_WARNING || (level == LEVEL_PASS && !isnan(bound->warning));
    const char *limit = metric_format(arena, warns ? bound->warning : bound->failure, unit);
    const char *value = metric_format(arena, actual, unit);
    if (level != LEVEL_PASS && text_equal(limit, value))
        value = arena_printf(arena, "%.10g", actual);
    const char *relation = level == LEVEL_PASS ? "within" : bound->direction == AT_LEAST ? "below" : "above";
    struct item *item = report_add(arena, report, result->id, gate, level, "%s is %s, %s the %s bound of %s", subject,
                                   value, relation, warns ? "warning" : "failure", limit);
    item->metric = bound->name;
    item->actual = actual;
    item->warning = bound->warning;
    item->failure = bound->failure;
}

static void judge_spread(struct arena *arena, struct report *report, const struct result *result,
                         const struct budgets *budgets, const struct summary *summary)
{
    /* A page's timings move in whole frames, so a short one can double for no reason of the page's. */
    bool within_a_frame = text_equal(summary->info.unit, "ms") && summary->max - summary->min <= FRAME_MS;
    bool near_zero = metric_is_blocking(summary->name) && summary->max - summary->min <= BLOCKING_FLOOR_MS;
    if (summary->info.kind != METRIC_TIME || near_zero || summary->count < LEAST_SAMPLES_FOR_SPREAD || within_a_frame ||
        (isnan(budgets->warning_variation) && isnan(budgets->failure_variation)))
        return;
    add_verdict(arena, report, result, GATE_VARIABILITY,
                &(struct bound){summary->name, budgets->warning_variation, budgets->failure_variation},
                summary->variation, arena_printf(arena, "the coefficient of variation of %s", summary->name),
                VARIATION_UNIT);
}

static const char *why_unmeasured(struct arena *arena, const struct series *series, const char *name)
{
    if (FIND(series->summary, name))
        return " in every sample";
    if (text_equal(name, "settledMs") && series->samples.items[0].animated)
        return ": the page never stops drawing";
    if (text_equal(name, "interactionLatencyMs"))
        return ": no input step has an `until`";
    FOR_EACH (summary, series->summary)
        if (text_distance(summary->name, name) <= NEAR_NAME_DISTANCE)
            return arena_printf(arena, "; the nearest metric is %s", summary->name);
    return "";
}

static enum level level_against(const struct bound *bound, double value)
{
    return judge_level(value, bound->warning, bound->failure, bound->direction);
}

/* A count of the exact pass breaks a bound only if each pass does. A bound that was set from counts in real time, or
 * a count that could not be exact, needs the timed samples to break it too. */
static double judged_count(const struct series *series, const struct budgets *budgets, const struct bound *bound,
                           const struct summary *summary)
{
    double value = bound->direction == AT_LEAST ? summary->max : summary->min;
    const struct summary *timed = FIND(series->timed_counts, bound->name);
    bool is_meant = budgets->schema_version >= EXACT_BUDGETS_VERSION && summary->source == FROM_EXACT_PASS;
    return timed && !is_meant && level_against(bound, timed->median) < level_against(bound, value) ? timed->median
                                                                                                   : value;
}

static void judge_exact_count(struct arena *arena, struct report *report, const struct result *result,
                              const struct budgets *budgets, const struct bound *bound, const struct summary *summary)
{
    double value = judged_count(&result->series, budgets, bound, summary);
    add_verdict(arena, report, result, GATE_BUDGET, bound, value, bound->name, summary->info.unit);
    if (level_against(bound, summary->min) != level_against(bound, summary->max) &&
        level_against(bound, value) == LEVEL_PASS)
        report_add(arena, report, result->id, GATE_EXACT, LEVEL_WARNING,
                   "%s is past its bound in one exact pass of two", bound->name)
            ->metric = bound->name;
}

static void judge_scenario(struct arena *arena, struct report *report, const struct result *result,
                           const struct budgets *budgets, const struct bound *bounds)
{
    const struct series *series = &result->series;
    string_list unmeasured = {};
    int counted = series_counted(series);
    FOR_EACH (bound, bounds->members) {
        const struct summary *summary = FIND(series->summary, bound->name);
        if (result->pairing == PAIRING_IDENTICAL &&
            (summary ? summary->info.kind == METRIC_TIME : FIND(series->unmeasured, bound->name) != nullptr))
            continue; /* it is as fast as the old build */
        if (summary && summary->source != FROM_SAMPLES) {
            judge_exact_count(arena, report, result, budgets, bound, summary);
        } else if (summary && summary->count == counted) {
            add_verdict(arena, report, result, GATE_BUDGET, bound, summary->median, bound->name, summary->info.unit);
            judge_spread(arena, report, result, budgets, summary);
        } else if (FIND(series->unmeasured, bound->name)) {
            *PUSH(arena, unmeasured) = bound->name;
        } else if (counted &&
                   !(series_failure(series) &&
                     series_failure(series)->exact)) { /* else the scenario has failed already, for a better reason */
            report_add(arena, report, result->id, GATE_BUDGET, LEVEL_FAILURE, "%s has a budget, but was not measured%s",
                       bound->name, why_unmeasured(arena, series, bound->name))
                ->metric = bound->name;
        }
    }
    if (unmeasured.count)
        report_add(arena, report, result->id, GATE_BUDGET, LEVEL_NOT_APPLICABLE, "not measured%s: %s",
                   report->methodology.quick ? " with --quick" : ", since the verdict was known",
                   text_join(arena, &unmeasured, ", "));
}

void judge_budgets(struct arena *arena, struct report *report, const struct budgets *budgets)
{
    if (!json_get(budgets->json, "scenarios")) {
        if (!report->baseline)
            report_add(arena, report, nullptr, GATE_BUDGET, LEVEL_NOT_APPLICABLE,
                       "%s, so no timing or count is held to a bound",
                       budgets->json ? "the budget file has no scenarios" : "there is no budget file");
        return;
    }
    struct arena *scratch = arena_new();
    struct table bounds_by_id = {}, in_corpus = {};
    FOR_EACH (bounds, budgets->scenarios)
        table_set(scratch, &bounds_by_id, bounds->name, bounds);
    FOR_EACH (id, report->left_out)
        table_set(scratch, &in_corpus, *id, id);
    FOR_EACH (result, report->results) {
        table_set(scratch, &in_corpus, result->id, result);
        const struct bound *bounds = table_get(&bounds_by_id, result->id);
        if (bounds && bounds->members.count)
            judge_scenario(arena, report, result, budgets, bounds);
        else
            report_add(arena, report, result->id, GATE_BUDGET, LEVEL_FAILURE, "%s has no budget for this scenario",
                       budgets->file);
    }
    FOR_EACH (bounds, budgets->scenarios)
        if (!table_get(&in_corpus, bounds->name))
            report_add(arena, report, nullptr, GATE_BUDGET, LEVEL_FAILURE,
                       "%s has a budget for \"%s\", which the corpus lacks", budgets->file, bounds->name);
    arena_free(scratch);
}
