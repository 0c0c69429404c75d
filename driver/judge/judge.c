#include "judge/judge.h"

#include "base/text.h"

constexpr int MAX_LISTED_FAULTS = 10;

enum level judge_level(double actual, double warning, double failure, enum bound_direction direction)
{
    double sign = direction == AT_LEAST ? -1 : 1;
    return sign * actual > sign * failure ? LEVEL_FAILURE : sign * actual > sign * warning ? LEVEL_WARNING : LEVEL_PASS;
}

/* No sample failed. */
static void judge_invariants(struct arena *arena, struct report *report, const struct result *result)
{
    const struct sample *failed = series_failure(&result->series);
    size_t count = result->series.samples.count, listed = 0, unlisted = 0;
    for (int kind = 0; failed && kind < KIND_ALLOWED; kind++) {
        FOR_EACH (fault, failed->errors[kind]) {
            /* The journey's own failure says where it stopped, so it is never crowded out. */
            if (kind != KIND_JOURNEY && listed >= MAX_LISTED_FAULTS) {
                unlisted++;
                continue;
            }
            listed++;
            report_add(arena, report, result->id, GATE_INVARIANT, LEVEL_FAILURE, "%s", fault_describe(arena, fault))
                ->metric = arena_printf(arena, "errors.%s", fault_kind_names[kind]);
        }
    }
    if (unlisted)
        report_add(arena, report, result->id, GATE_INVARIANT, LEVEL_FAILURE, "%zu more error%s in report.json",
                   unlisted, unlisted == 1 ? " is" : "s are");
    else if (!listed && (failed || !count))
        report_add(arena, report, result->id, GATE_INVARIANT, LEVEL_FAILURE,
                   count ? "a sample failed" : "no sample was taken");
    else if (!listed && text_equal(json_string(result->series.invariants, "freshness"), "stale"))
        report_add(arena, report, result->id, GATE_INVARIANT, LEVEL_FAILURE,
                   "the invariant freshness says that its data is stale");
    else if (!listed)
        report_add(arena, report, result->id, GATE_INVARIANT, LEVEL_PASS, "%zu sample%s without an error", count,
                   text_plural(count));
}

static void judge_cover(struct arena *arena, struct report *report, const struct result *result)
{
    const struct sample *pictured = series_pictured(&result->series);
    if (pictured && pictured->is_covered && !pictured->errors[KIND_ALLOWED].count)
        report_add(
            arena, report, result->id, GATE_INVARIANT, LEVEL_WARNING,
            "at the end of the journey, no pixel of the canvas can be seen. If that is meant, end it with a snapshot");
}

void judge_report(struct arena *arena, struct report *report, const struct budgets *budgets)
{
    FOR_EACH (result, report->results) {
        judge_invariants(arena, report, result);
        judge_cover(arena, report, result);
        judge_exactness(arena, report, result);
        judge_pixels(arena, report, result);
        judge_relative(arena, report, result, budgets);
    }
    judge_budgets(arena, report, budgets);
    if (report->baseline) {
        judge_relative_names(arena, report, budgets);
        judge_baseline(arena, report);
    }
}
