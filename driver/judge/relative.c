/* The verdicts on a scenario against its baseline. */
#include <math.h>

#include "base/text.h"
#include "judge/judge.h"
#include "model/work_count.h"

constexpr int DEFAULT_WARNING_PERCENT = 15;
constexpr int DEFAULT_FAILURE_PERCENT = 30;
constexpr int PROCESS_START_MS = 5;
/* Nearly every change to a page's code changes its size a little. */
constexpr int NOTEWORTHY_TRANSFER_PERCENT = 5;

struct judge {
    struct arena *arena;
    struct report *report;
    const struct result *result;
    const struct budgets *budgets;
};

[[gnu::format(printf, 4, 5)]] static struct item *add(const struct judge *judge, enum level level, const char *metric,
                                                      const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct item *item = report_add(judge->arena, judge->report, judge->result->id, GATE_RELATIVE, level, "%s",
                                   arena_vprintf(judge->arena, format, arguments));
    va_end(arguments);
    item->metric = metric;
    return item;
}

static void judge_percent(const struct judge *judge, const struct change *change, const struct summary *new,
                          const struct relative_bound *bound)
{
    enum direction direction = bound->direction == DIRECTION_UNSTATED ? new->info.direction : bound->direction;
    double worse = round((direction == HIGHER_IS_BETTER ? -change->percent : change->percent) * 1e6) / 1e6;
    enum level level = judge_level(worse, bound->warning_percent, bound->failure_percent, AT_MOST);
    const char *verdict = level == LEVEL_PASS
                              ? ""
                              : arena_printf(judge->arena, ", past the %s bound of %g%%", level_names[level],
                                             level == LEVEL_WARNING ? bound->warning_percent : bound->failure_percent);
    bool is_page = !judge->result->is_command;
    double grain_ms = is_page && text_equal(new->info.unit, "ms") ? FRAME_MS
                      : text_equal(change->name, "durationMs")    ? PROCESS_START_MS
                                                                  : 0;
    if (level != LEVEL_PASS && fabs(change->new - change->old) <= grain_ms) {
        level = LEVEL_PASS;
        verdict = is_page ? ", which is less than a frame" : ", which is less than starting a process varies by";
    }
    struct item *item =
        add(judge, level, change->name, "%s%s", change_describe(judge->arena, change, new->info.unit), verdict);
    item->actual = worse;
    item->warning = bound->warning_percent;
    item->failure = bound->failure_percent;
}

static void judge_growth(const struct judge *judge, const struct change *change, const struct summary *old,
                         const struct summary *new)
{
    const struct bound *bounds = FIND(judge->budgets->scenarios, judge->result->id);
    bool budgeted = bounds && FIND(bounds->members, change->name);
    bool noteworthy = text_equal(change->name, "transferBytes") ? change->percent > NOTEWORTHY_TRANSFER_PERCENT
                      : new->info.direction == HIGHER_IS_BETTER ? change->new < change->old
                                                                : change->new > change->old;
    if (noteworthy && !budgeted && summary_is_steady(old) &&
        (summary_is_steady(new) || judge->report->methodology.quick) && !text_starts_with(change->name, "steps."))
        add(judge, LEVEL_WARNING, change->name, "%s", change_describe(judge->arena, change, new->info.unit))->actual =
            change->percent;
}

/* Why an unsure timing may not pass, or null. */
static const char *doubt_of(const struct result *result, const struct change *change)
{
    if (change->points_past_limit)
        return "the samples point past the limit";
    if (!judge_passes_repeat(result))
        return "no exact pass shows that the work is the same";
    return judge_work_grew(result, change->limit_percent) ? "the exact pass shows more work" : nullptr;
}

static void judge_paired(const struct judge *judge, const struct change *change, const struct summary *new,
                         bool another_is_slower)
{
    struct arena *arena = judge->arena;
    const char *figures = change_describe(arena, change, new->info.unit);
    if (isfinite(change->low_percent))
        figures = arena_printf(arena, "%s, between %+.1f%% and %+.1f%% over %d pairs", figures, change->low_percent,
                               change->high_percent, change->pairs);
    struct item *item = nullptr;
    const char *doubt = change->verdict == VERDICT_UNSURE ? doubt_of(judge->result, change) : nullptr;
    if (change->verdict == VERDICT_SLOWER)
        item = add(judge, LEVEL_FAILURE, change->name, "slower than the limit of %.3g%%%s: %s", change->limit_percent,
                   change->in_some_loads ? ", in some loads" : "", figures);
    else if (change->verdict != VERDICT_UNSURE)
        item = add(judge, LEVEL_PASS, change->name, "%s: %s",
                   change->verdict == VERDICT_FASTER      ? "faster"
                   : change->verdict == VERDICT_SAME_WORK ? "the same work, and under twice the limit"
                                                          : "within the limit",
                   figures);
    else if (another_is_slower)
        return;
    else
        item = add(judge,
                   judge->report->is_release_gate ? LEVEL_FAILURE
                   : doubt                        ? LEVEL_NOT_COMPARED
                                                  : LEVEL_WARNING,
                   change->name, "unsure%s: %s. %s", doubt ? arena_printf(arena, ", and %s", doubt) : "", figures,
                   isfinite(change->detectable_percent)
                       ? arena_printf(arena, "The smallest slowdown that this could have shown is %.0f%%",
                                      ceil(change->detectable_percent))
                       : "There were too few pairs to show any slowdown");
    item->actual = change->percent;
    item->failure = change->limit_percent;
}

/* The slowest single frame is too noisy to gate unasked. */
static bool is_gated_by_default(const struct summary *summary)
{
    return summary->info.kind == METRIC_TIME && !text_ends_with(summary->name, "frameTimeMaxMs");
}

static void judge_change(const struct judge *judge, const struct change *change, bool another_is_slower)
{
    static const struct relative_bound usual = {nullptr, DEFAULT_WARNING_PERCENT, DEFAULT_FAILURE_PERCENT,
                                                DIRECTION_UNSTATED};
    const struct result *result = judge->result;
    struct summary_pair pair = series_like_with_like(result->baseline, &result->series, change->name);
    const struct summary *old = pair.old, *new = pair.new;
    const struct relative_bound *bound = FIND(judge->budgets->relative.members, change->name);
    bool timings_apply = result->pairing == PAIRING_STORED && !judge->report->baseline->differences.count;
    if (!result->is_command && work_count_find(change->name) && !(old && new))
        return; /* judge_measured says so, once for all */
    if (!result->is_command && metric_is_of_open_pages(change->name) && !change->gated)
        return; /* only ab takes these, so another run has not lost them */
    if (old && new && new->source == FROM_EXACT_PASS)
        judge_count(judge->arena, judge->report, result, judge->budgets, change);
    else if (FIND(result->series.unmeasured, change->name))
        add(judge, LEVEL_NOT_APPLICABLE, change->name, "%s is not measured with --quick", change->name);
    else if (!old)
        add(judge, LEVEL_NOT_APPLICABLE, change->name, "%s is not in the baseline", change->name);
    else if (!new)
        add(judge, LEVEL_FAILURE, change->name, "%s is in the baseline, and is no longer measured", change->name);
    else if (new->count < series_counted(&result->series) && old->count == series_counted(result->baseline))
        add(judge, LEVEL_FAILURE, change->name, "%s is in every sample of the baseline, and now in only %d",
            change->name, new->count);
    else if (change->gated)
        judge_paired(judge, change, new, another_is_slower);
    else if (timings_apply && !bound && !result->is_command && metric_is_blocking(change->name))
        judge_blocking(judge->arena, judge->report, result, change);
    else if (new->info.kind == METRIC_COUNT ? bound != nullptr : timings_apply && (bound || is_gated_by_default(new)))
        judge_percent(judge, change, new, bound ? bound : &usual);
    else if (new->info.kind == METRIC_COUNT)
        judge_growth(judge, change, old, new);
}

static void judge_measured(const struct judge *judge)
{
    const struct result *result = judge->result;
    bool slower = false, any_gated = false;
    FOR_EACH (change, result->changes) {
        slower |= change->gated && change->verdict == VERDICT_SLOWER;
        any_gated |= change->gated;
    }
    if (result->pairing == PAIRING_PAIRED && series_timed(&result->series) && !any_gated &&
        judge->budgets->paired.metrics.count)
        add(judge, LEVEL_NOT_APPLICABLE, nullptr, "ab.metrics names none of its timings, so its speed is not gated");
    const struct summary *old = FIND(result->baseline->summary, "drawCalls"),
                         *new = FIND(result->series.summary, "drawCalls");
    if (old && new && old->source != new->source)
        add(judge, LEVEL_NOT_APPLICABLE, nullptr, "only the %s has exact counts, so %s",
            old->source == FROM_EXACT_PASS ? "baseline" : "candidate",
            series_timed(result->baseline) && series_timed(&result->series) ? "those of the timed samples were compared"
                                                                            : "no counts were compared");
    FOR_EACH (change, result->changes)
        judge_change(judge, change, slower);
    /* What a command reports besides its checks is information; what a page picks is its correctness. */
    FOR_EACH (finding, result->findings)
        if (finding->kind == FINDING_EXPECTATION && !result->is_command)
            add(judge, LEVEL_FAILURE, "expectations", "%s", finding->text);
}

void judge_relative(struct arena *arena, struct report *report, const struct result *result,
                    const struct budgets *budgets)
{
    const struct judge judge = {arena, report, result, budgets};
    if (result->pairing == PAIRING_NEW)
        add(&judge, LEVEL_NOT_APPLICABLE, nullptr, "N/A: the baseline does not have this scenario");
    else if (result->pairing == PAIRING_REDEFINED)
        add(&judge, LEVEL_NOT_COMPARED, nullptr,
            "the baseline ran another definition of this scenario, or has another format");
    else if (result->pairing == PAIRING_IDENTICAL)
        add(&judge, LEVEL_PASS, nullptr, "identical-inputs: both builds have the same bytes for all that it loads");
    else if (result->baseline && !result->baseline->passed)
        add(&judge, report->is_release_gate ? LEVEL_FAILURE : LEVEL_NOT_COMPARED, nullptr,
            "the baseline itself failed: %s", sample_first_fault(arena, series_failure(result->baseline)));
    else if (result->baseline && result->series.passed)
        judge_measured(&judge);
}

static bool is_measured_anywhere(const struct report *report, const char *pattern, bool as_time)
{
    FOR_EACH (result, report->results) {
        FOR_EACH (summary, result->series.summary)
            if ((!as_time || summary->info.kind == METRIC_TIME) &&
                text_is_globbed(summary->name, &(string_list){&pattern, 1}))
                return true;
        if (!result->series.passed || FIND(result->series.unmeasured, pattern))
            return true; /* or it might have been */
    }
    return false;
}

/* With scenarios left out, the metric may be one of theirs. Shards leave it to merge. */
static void judge_name(struct arena *arena, struct report *report, const char *key, const char *pattern, bool as_time)
{
    if (!is_measured_anywhere(report, pattern, as_time) && !report->shard)
        report_add(arena, report, nullptr, GATE_RELATIVE, report->left_out.count ? LEVEL_WARNING : LEVEL_FAILURE,
                   "the budget file's %s names \"%s\", which no scenario that ran measured%s", key, pattern,
                   as_time ? " as a time" : "");
}

void judge_relative_names(struct arena *arena, struct report *report, const struct budgets *budgets)
{
    bool paired = false;
    FOR_EACH (result, report->results)
        paired |= result->pairing == PAIRING_PAIRED;
    FOR_EACH (bound, budgets->relative.members)
        judge_name(arena, report, "relativeRegression", bound->name, false);
    for (size_t i = 0; paired && i < budgets->paired.metrics.count; i++)
        judge_name(arena, report, "ab.metrics", budgets->paired.metrics.items[i], true);
}

void judge_baseline(struct arena *arena, struct report *report)
{
    bool any_compared = false;
    FOR_EACH (result, report->results)
        any_compared |= result->pairing != PAIRING_NEW;
    const string_list *differences = &report->baseline->differences;
    if (differences->count)
        report_add(arena, report, nullptr, GATE_RELATIVE, LEVEL_NOT_COMPARED,
                   "timings were not compared with the baseline:\n%s", text_join(arena, differences, "\n"));
    else if (!any_compared && !report->shard) /* another shard may have some, and merge looks again */
        report_add(arena, report, nullptr, GATE_RELATIVE, LEVEL_NOT_COMPARED,
                   "the baseline has none of these scenarios");
}
