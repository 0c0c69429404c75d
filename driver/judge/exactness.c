/* Whether the exact pass was exact, repeated, and agreed with real time. */
#include <math.h>

#include "base/text.h"
#include "judge/judge.h"

constexpr int MAX_NAMED = 3;
constexpr int MAX_VALUE_BYTES = 120;
constexpr double SCRIPT_WORK_TOLERANCE = 0.001;

static const char *const why_inexact[] = {
    [INEXACT_NO_PROC] = "/proc does not show the browser's threads here, so nothing tells when it is idle",
    [INEXACT_NEVER_IDLE] = "the page kept the browser busy without a pause",
    [INEXACT_STREAM] = "messages came on a socket or a stream",
    [INEXACT_VIDEO] = "a video played",
    [INEXACT_SLOW_RESPONSE] = "a response took too long to wait for",
};

static const char *varying_request(struct arena *arena, const struct sample *first, const struct sample *second)
{
    for (size_t i = 0; i < first->requested.count || i < second->requested.count; i++) {
        const char *url = i < first->requested.count ? first->requested.items[i] : nullptr,
                   *other = i < second->requested.count ? second->requested.items[i] : nullptr;
        const char *odd = url && !FIND(second->requested, url)      ? url
                          : other && !FIND(first->requested, other) ? other
                                                                    : nullptr;
        if (odd)
            return arena_printf(arena, "; only one pass asked for %s", odd);
    }
    return "";
}

static void find_varying_function(const struct sample *pass, const struct sample *other, struct function_work *found)
{
    FOR_EACH (function, pass->functions) {
        double blocks = function->amount;
        FOR_EACH (same, other->functions)
            blocks -= origin_is_same(&same->origin, &function->origin) ? same->amount : 0;
        if (blocks > found->amount)
            *found = (struct function_work){function->origin, blocks};
    }
}

static void judge_repetition(struct arena *arena, struct report *report, const struct result *result,
                             const struct series *series)
{
    const struct sample *passes = series->passes.items;
    string_list counts = {};
    bool scripts_vary = false;
    FOR_EACH (summary, series->summary) {
        bool is_script_work = text_matches(summary->name, "scriptWork");
        if (summary->source != FROM_EXACT_PASS ||
            summary->max - summary->min <= (is_script_work ? summary->max * SCRIPT_WORK_TOLERANCE : 0))
            continue;
        scripts_vary |= is_script_work;
        if (counts.count < MAX_NAMED)
            *PUSH(arena, counts) =
                arena_printf(arena, "%s was %s and %s", summary->name, metric_format(arena, summary->min, "count"),
                             metric_format(arena, summary->max, "count"));
    }
    if (!counts.count || series->passes.count < 2)
        return;
    struct function_work function = {};
    find_varying_function(&passes[0], &passes[1], &function);
    find_varying_function(&passes[1], &passes[0], &function);
    report_add(arena, report, result->id, GATE_EXACT, LEVEL_NOT_APPLICABLE, "two exact passes%s differ: %s%s%s",
               series == result->baseline ? " of the old build" : "", text_join(arena, &counts, ", "),
               varying_request(arena, &passes[0], &passes[1]),
               scripts_vary && function.amount ? arena_printf(arena, "; the function that varies most is %s",
                                                              origin_describe(arena, &function.origin))
                                               : "");
}

static void judge_expectations(struct arena *arena, struct report *report, const struct result *result)
{
    const struct series *series = &result->series;
    const struct sample *pass = series->passes.items;
    for (size_t i = 0; series_timed(series) > 1 && i < pass->expectations.count; i++) {
        const struct expectation *exact = &pass->expectations.items[i], *timed = series_steady_expectation(series, i);
        if (timed && text_equal(timed->of, exact->of) && !cJSON_Compare(timed->saw, exact->saw, true))
            report_add(arena, report, result->id, GATE_EXACT, LEVEL_WARNING,
                       "`%s` is %s in real time and %s in the exact pass, so it depends on a race or on the clock",
                       exact->of, text_clean(arena, json_print(arena, timed->saw), MAX_VALUE_BYTES),
                       text_clean(arena, json_print(arena, exact->saw), MAX_VALUE_BYTES));
    }
}

static void judge_failure(struct arena *arena, struct report *report, const struct result *result)
{
    const struct series *series = &result->series;
    const struct sample *failure = series_failure(series);
    if (failure->kept_open)
        return; /* the pass takes each step once */
    if (!failure->exact)
        report_add(arena, report, result->id, GATE_EXACT, LEVEL_NOT_APPLICABLE,
                   "the exact pass had no such error, so it depends on timing: look for a race in the page");
    else if (series_timed(series))
        report_add(arena, report, result->id, GATE_EXACT, LEVEL_NOT_APPLICABLE,
                   "a load in real time had no such error. Look for a race in the page, or for something that needs "
                   "the real clock; \"exact\": false turns the pass off");
}

void judge_exactness(struct arena *arena, struct report *report, const struct result *result)
{
    const struct series *series = &result->series;
    if (series->is_exact_off)
        report_add(arena, report, result->id, GATE_EXACT, LEVEL_NOT_APPLICABLE,
                   "the exact pass is turned off, so pictures and counts were taken in real time");
    if (!series->passes.count)
        return;
    enum inexactness inexact = series_inexactness(series);
    if (inexact)
        report_add(arena, report, result->id, GATE_EXACT,
                   inexact == INEXACT_NO_PROC ? LEVEL_WARNING : LEVEL_NOT_APPLICABLE,
                   "the exact pass followed real time, and its counts may vary: %s", why_inexact[inexact]);
    if (series_failure(series)) {
        judge_failure(arena, report, result);
        return;
    }
    judge_repetition(arena, report, result, series);
    if (result->pairing == PAIRING_PAIRED)
        judge_repetition(arena, report, result, result->baseline);
    judge_expectations(arena, report, result);
}
