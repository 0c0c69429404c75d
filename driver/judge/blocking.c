/* A blocked main thread, against a stored baseline. A machine that is only a little busier than the baseline's can take
 * many tasks past 50 ms, so times alone fail a build only where that cannot be the reason. */
#include <math.h>

#include "base/text.h"
#include "judge/judge.h"

constexpr int MORE_WORK_PERCENT = 1;
constexpr int SLOWER_MACHINE_PERCENT = 15;
constexpr int LEAST_SAMPLES = 3;

static bool has_exact_counts(const struct series *series)
{
    return series->passes.count && !series_inexactness(series);
}

/* Several loads were as quick to their first frame as the baseline's. */
static bool machine_kept_its_speed(const struct result *result)
{
    const struct summary *old = FIND(result->baseline->summary, "firstVisibleMs"),
                         *new = FIND(result->series.summary, "firstVisibleMs");
    return old && new && new->count >= LEAST_SAMPLES &&
           new->median <= fmax(old->median * (1 + SLOWER_MACHINE_PERCENT / 100.0), old->median + FRAME_MS);
}

void judge_blocking(struct arena *arena, struct report *report, const struct result *result,
                    const struct change *change)
{
    const struct summary *old = FIND(result->baseline->summary, change->name),
                         *new = FIND(result->series.summary, change->name);
    double before_ms = fmax(old->median, BLOCKING_FLOOR_MS);
    double limit_ms = before_ms + fmax(BLOCKING_FLOOR_MS, before_ms * BLOCKING_LIMIT_PERCENT / 100);
    bool is_builds_doing = (has_exact_counts(&result->series) && has_exact_counts(result->baseline) &&
                            judge_work_grew(result, MORE_WORK_PERCENT)) ||
                           (text_equal(change->name, "longestTaskMs") && machine_kept_its_speed(result));
    enum level level = new->min <= limit_ms ? LEVEL_PASS : is_builds_doing ? LEVEL_FAILURE : LEVEL_WARNING;
    const char *verdict =
        level == LEVEL_PASS
            ? ""
            : arena_printf(arena, ", past the limit of %s in every sample%s", metric_format(arena, limit_ms, "ms"),
                           is_builds_doing ? "" : ". A busy machine may be the reason: `ab` can tell");
    struct item *item = report_add(arena, report, result->id, GATE_RELATIVE, level, "%s%s",
                                   change_describe(arena, change, "ms"), verdict);
    item->metric = change->name;
    item->actual = 100 * (fmax(new->min, BLOCKING_FLOOR_MS) / before_ms - 1);
    item->failure = 100 * (limit_ms / before_ms - 1);
}
