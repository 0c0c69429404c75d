/* The verdicts on exact counts against those of a baseline. */
#include <math.h>

#include "base/text.h"
#include "judge/judge.h"
#include "model/work_count.h"

constexpr double WARNING_PERCENT = 10;
constexpr double SCRIPT_WORK_FAILURE_PERCENT = 50;
constexpr double DOUBLED_PERCENT = 100;
/* Less than this is not worth a note. */
constexpr double NOTE_PERCENT = 1;
/* What is done in every frame matters sooner. */
constexpr double PER_FRAME_WEIGHT = 5;
/* A bound this close above a count was set with that count in mind. */
constexpr double REVIEWED_HEADROOM = 1.25;

struct limits {
    double warning_percent, failure_percent, least_warning, least_failure;
    bool is_for_doubling;
};

static bool shows_the_same(const struct result *result)
{
    FOR_EACH (check, result->pixel_checks)
        if (check->against == AGAINST_BASELINE && check->outcome != PIXELS_SAME && check->outcome != PIXELS_UNSTABLE)
            return false;
    return true;
}

static struct limits limits_of(const struct result *result, const struct budgets *budgets, const char *metric)
{
    const struct work_count *count = work_count_find(metric);
    const struct relative_bound *own = FIND(budgets->relative.members, metric),
                                *bound = own ? own : FIND(budgets->relative.members, count->name);
    double weight = own ? INFINITY : text_ends_with(metric, PER_FRAME) ? PER_FRAME_WEIGHT : 1;
    struct limits limits = {WARNING_PERCENT, NAN, count->least_warning / weight, count->least_failure / weight};
    if (bound) {
        limits.warning_percent = bound->warning_percent;
        limits.failure_percent = bound->failure_percent;
    } else if (text_equal(count->name, "scriptWork")) {
        limits.failure_percent = SCRIPT_WORK_FAILURE_PERCENT;
    } else if (count->fault || shows_the_same(result)) {
        limits.failure_percent = DOUBLED_PERCENT;
        limits.is_for_doubling = true;
    }
    return limits;
}

static enum level level_of(const struct limits *limits, double old, double new)
{
    double percent = round(100 * (new - old) / old * 1e6) / 1e6;
    if (new - old >= limits->least_failure &&
        (percent > limits->failure_percent || (limits->is_for_doubling && percent == limits->failure_percent)))
        return LEVEL_FAILURE;
    bool is_past = percent > limits->warning_percent || percent > limits->failure_percent;
    return is_past && new - old >= limits->least_warning ? LEVEL_WARNING : LEVEL_PASS;
}

/* Up to which value the budget file accepts the count. */
static double accepted_value(const struct result *result, const struct budgets *budgets, const char *metric)
{
    const struct accepted_growth *accepted = FIND(budgets->accepted, result->id);
    const struct metric *value = accepted ? FIND(accepted->counts, metric) : nullptr;
    const struct bound *bounds = FIND(budgets->scenarios, result->id),
                       *bound = bounds ? FIND(bounds->members, metric) : nullptr;
    const struct summary *new = FIND(result->series.summary, metric);
    bool is_reviewed = bound && new && bound->direction == AT_MOST &&
                       budgets->schema_version >= EXACT_BUDGETS_VERSION &&
                       fmin(bound->warning, bound->failure) <= new->min * REVIEWED_HEADROOM;
    return fmax(value ? value->value : NAN, is_reviewed ? fmin(bound->warning, bound->failure) : NAN);
}

/* A step's growth is accepted with the journey's, of which it is a part. */
static bool is_accepted(const struct result *result, const struct budgets *budgets, const struct summary *old,
                        const struct summary *new)
{
    const char *whole = work_count_find(new->name)->name;
    const struct summary *old_whole = FIND(result->baseline->summary, whole);
    bool is_part = text_starts_with(new->name, "steps.") && !text_ends_with(new->name, PER_FRAME) && old_whole;
    return new->min <= accepted_value(result, budgets, new->name) ||
           (is_part && FIND(budgets->accepted, result->id) &&
            new->min - old->max <= accepted_value(result, budgets, whole) - old_whole->max);
}

/* Rounded up to two digits. */
static double with_headroom(double value)
{
    double unit = pow(10, fmax(0, floor(log10(value)) - 1));
    return ceil(value / unit) * unit;
}

static const char *reason_for(struct arena *arena, const struct result *result, const struct summary *new,
                              const struct budgets *budgets, const struct limits *limits, enum level level)
{
    if (level == LEVEL_WARNING)
        return "";
    const struct bound *bounds = FIND(budgets->scenarios, result->id);
    const struct bound *bound = bounds ? FIND(bounds->members, new->name) : nullptr;
    return arena_printf(arena, ", %s. If that is meant, %sadd to the budget file: \"acceptedGrowth\": {%s: {%s: %.0f}}",
                        limits->is_for_doubling
                            ? text_or(work_count_find(new->name)->fault, "while the pictures stayed the same")
                            : arena_printf(arena, "past the limit of %g%%", limits->failure_percent),
                        bound && new->min > bound->failure ? "raise its bound with `framegate calibrate`, and " : "",
                        json_quote(arena, result->id), json_quote(arena, new->name), with_headroom(new->max));
}

bool judge_passes_repeat(const struct result *result)
{
    return result->series.passes.count && !series_inexactness(&result->series) && !series_inexactness(result->baseline);
}

bool judge_work_grew(const struct result *result, double percent)
{
    FOR_EACH (new, result->series.summary) {
        const struct summary *old = FIND(result->baseline->summary, new->name);
        if (new->source == FROM_EXACT_PASS && old && !text_ends_with(new->name, "transferBytes") &&
            new->min > old->max * (1 + percent / 100) &&
            new->min - old->max >= work_count_find(new->name)->least_warning / 10)
            return true;
    }
    return false;
}

void judge_count(struct arena *arena, struct report *report, const struct result *result, const struct budgets *budgets,
                 const struct change *change)
{
    const struct summary *old = FIND(result->baseline->summary, change->name),
                         *new = FIND(result->series.summary, change->name);
    struct limits limits = limits_of(result, budgets, change->name);
    /* Where two passes of a build differ, only what holds for both can fail it. */
    enum level level = level_of(&limits, old->max, new->min), at_worst = level_of(&limits, old->min, new->max);
    const char *reason = level > LEVEL_PASS ? reason_for(arena, result, new, budgets, &limits, level) : "";
    if (level > LEVEL_PASS && is_accepted(result, budgets, old, new)) {
        level = LEVEL_NOT_APPLICABLE;
        reason = ", which the budget file accepts";
    } else if (level == LEVEL_PASS && at_worst == LEVEL_FAILURE) {
        level = LEVEL_WARNING;
        reason = ", but it varies from pass to pass";
    } else if (level == LEVEL_PASS && !FIND(budgets->relative.members, change->name) &&
               !(change->percent > NOTE_PERCENT)) {
        return;
    }
    struct item *item = report_add(arena, report, result->id, GATE_RELATIVE, level, "%s%s",
                                   change_describe(arena, change, new->info.unit), reason);
    item->metric = change->name;
    item->actual = change->percent;
    item->warning = limits.warning_percent;
    item->failure = limits.failure_percent;
}
