#include "judge/calibration.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "judge/comparability.h"

/* A time's warning bound lies this many coefficients of variation past its worst median. */
#define HEADROOM_VARIATIONS 4
/* Its failure bound has this many times that headroom. */
#define FAILURE_HEADROOMS 3
/* A bound stays as it is while its headroom is within this factor of the measured one. */
#define KEPT_HEADROOM_FACTOR 2
constexpr double COUNT_HEADROOM = 0.1;
/* Nearly every change to a script moves its work a little. */
constexpr double SCRIPT_WORK_HEADROOM = 0.25;

struct observed {
    struct metric_info info;
    double worst_median, min, max, variation;
    bool everywhere, is_exact;
};

static void observe_run(struct observed *observed, const struct report *run, const char *id, const char *metric,
                        bool counts_only)
{
    const struct result *result = FIND(run->results, id);
    const struct summary *summary = result ? FIND(result->series.summary, metric) : nullptr;
    observed->everywhere &= summary || !result;
    if (!summary || (counts_only && summary->info.kind != METRIC_COUNT))
        return;
    observed->info = summary->info;
    observed->is_exact = summary->source == FROM_EXACT_PASS;
    observed->worst_median =
        (summary->info.direction == HIGHER_IS_BETTER ? fmin : fmax)(observed->worst_median, summary->median);
    observed->min = fmin(observed->min, summary->min);
    observed->max = fmax(observed->max, summary->max);
    observed->variation = fmax(observed->variation, summary->variation);
}

static struct observed observe(const struct calibration *calibration, const char *id, const char *metric)
{
    struct observed observed = {.worst_median = NAN, NAN, NAN, 0, true};
    FOR_EACH (run, calibration->runs)
        observe_run(&observed, *run, id, metric, false);
    if (calibration->loaded && !observed.is_exact)
        observe_run(&observed, calibration->loaded, id, metric, true);
    return observed;
}

/* `base` made worse by a share and an amount, and rounded the same way to two digits. */
static double beyond(const struct observed *observed, double base, double share, double amount)
{
    bool up = observed->info.direction != HIGHER_IS_BETTER;
    double value = up ? base + fabs(base) * share + amount : base / (1 + share);
    if (!value)
        return 0;
    int digits = (int)floor(log10(fabs(value))) - 1;
    double units = (up ? ceil : floor)(value / pow(10, digits));
    return digits < 0 ? units / pow(10, -digits) : units * pow(10, digits);
}

static struct bound propose(const struct calibration *calibration, const struct observed *observed, const char *metric,
                            bool is_page)
{
    struct bound bound = {metric, NAN, NAN, observed->info.direction == HIGHER_IS_BETTER ? AT_LEAST : AT_MOST};
    double extreme = bound.direction == AT_LEAST ? observed->min : observed->max;
    if (observed->info.kind == METRIC_TIME) {
        double share = fmax(calibration->least_headroom, HEADROOM_VARIATIONS * observed->variation);
        double frame = is_page && text_equal(observed->info.unit, "ms") ? FRAME_MS : 0;
        bound.warning = beyond(observed, observed->worst_median, share, frame);
        bound.failure = beyond(observed, observed->worst_median, FAILURE_HEADROOMS * share, FAILURE_HEADROOMS * frame);
    } else if (observed->is_exact && text_matches(metric, "scriptWork")) {
        bound.warning = beyond(observed, extreme, COUNT_HEADROOM, 0);
        bound.failure = beyond(observed, extreme, SCRIPT_WORK_HEADROOM, 0);
    } else if (observed->min == observed->max && !text_ends_with(metric, "transferBytes")) {
        /* In real time, only a busy machine shows whether a count follows the number of frames. */
        bool is_steady = observed->is_exact || calibration->loaded;
        bound.warning = is_steady ? NAN : extreme;
        bound.failure = is_steady ? extreme : beyond(observed, extreme, COUNT_HEADROOM, 0);
    } else {
        double spread = observed->max - observed->min;
        bound.warning = beyond(observed, extreme, COUNT_HEADROOM / 2, spread);
        bound.failure = beyond(observed, extreme, COUNT_HEADROOM * 2, 2 * spread);
    }
    return bound;
}

static bool is_near(double existing, double proposed, double measured)
{
    double factor = (existing - measured) / (proposed - measured);
    return existing == proposed || (factor >= 1.0 / KEPT_HEADROOM_FACTOR && factor <= KEPT_HEADROOM_FACTOR);
}

static cJSON *member_of(cJSON *object, const char *key)
{
    cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return member ? member : cJSON_AddObjectToObject(object, key);
}

/* The patch's node for a metric, under the groups in which the file has it. */
static cJSON *place_of(struct arena *arena, cJSON *patch, const cJSON *existing, const char *metric)
{
    const char *dot = strchr(metric, '.');
    const char *group = dot && !cJSON_GetObjectItemCaseSensitive(existing, metric)
                            ? arena_strndup(arena, metric, (size_t)(dot - metric))
                            : nullptr;
    const cJSON *inner = group ? cJSON_GetObjectItemCaseSensitive(existing, group) : nullptr;
    return inner ? place_of(arena, member_of(patch, group), inner, dot + 1) : member_of(patch, metric);
}

struct drafter {
    struct arena *arena;
    const struct calibration *calibration;
    const struct budgets *budgets;
    cJSON *patch;
    string_list *changes;
};

static void draft_bound(struct drafter *drafter, const struct result *result, const struct bound *existing,
                        const char *metric)
{
    struct arena *arena = drafter->arena;
    struct observed observed = observe(drafter->calibration, result->id, metric);
    bool follows_frames =
        observed.info.kind == METRIC_COUNT && observed.max - observed.min > observed.max * COUNT_HEADROOM * 2;
    if (!observed.everywhere || (!existing && follows_frames))
        return;
    if (existing && (existing->direction == AT_LEAST) != (observed.info.direction == HIGHER_IS_BETTER))
        return; /* a floor under a count is the user's own judgement */
    struct bound bound = propose(drafter->calibration, &observed, metric, !result->is_command);
    if (existing && isnan(bound.warning) && !isnan(existing->warning))
        bound.warning = bound.failure;
    if (existing && is_near(existing->failure, bound.failure, observed.worst_median) &&
        (isnan(existing->warning) || is_near(existing->warning, bound.warning, observed.worst_median)))
        return;
    const cJSON *written = cJSON_GetObjectItemCaseSensitive(json_get(drafter->budgets->json, "scenarios"), result->id);
    cJSON *json = place_of(arena, member_of(member_of(drafter->patch, "scenarios"), result->id), written, metric);
    if (bound.direction == AT_LEAST)
        cJSON_AddStringToObject(json, "direction", bound_direction_names[AT_LEAST]);
    if (!isnan(bound.warning))
        cJSON_AddNumberToObject(json, "warning", bound.warning);
    cJSON_AddNumberToObject(json, "failure", bound.failure);
    const char *unit = observed.info.unit;
    *PUSH(arena, *drafter->changes) =
        arena_printf(arena, "%s %s: measured %s, fails past %s%s", result->id, metric,
                     metric_format(arena, observed.worst_median, unit), metric_format(arena, bound.failure, unit),
                     existing ? arena_printf(arena, " (was %s)", metric_format(arena, existing->failure, unit)) : "");
}

static bool deserves_budget(const struct result *result, const char *metric)
{
    static const char *const still[] = {"drawCalls",   "vertices", "scriptWork",    "programLinks",
                                        "uploadBytes", "requests", "transferBytes", nullptr};
    static const char *const animated[] = {
        "frameRateFps", "drawCallsPerFrame", "verticesPerFrame", "scriptWorkPerFrame",
        "programLinks", "requests",          "transferBytes",    nullptr};
    return metric_is_headline(metric) || result->is_command ||
           text_index(result->series.samples.items[0].animated ? animated : still, metric) >= 0;
}

static bool check_runs(struct arena *arena, const struct calibration *calibration, struct error *error)
{
    FOR_EACH (run, calibration->runs) {
        string_list differences = differences_for_timings(arena, calibration->runs.items[0], *run);
        if (differences.count)
            return fail(error, ERROR_INPUT,
                        "budgets hold for one corpus on one runner class, but these runs differ in:\n%s",
                        text_join(arena, &differences, "\n"));
        FOR_EACH (result, (*run)->results)
            if (!result->series.passed || !result->series.samples.count)
                return fail(error, ERROR_SUBJECT, "%s failed, so it cannot be calibrated: %s", result->id,
                            sample_first_fault(arena, series_failure(&result->series)));
    }
    return true;
}

static bool has_exact_counts(const struct report *run)
{
    FOR_EACH (result, run->results)
        if (result->series.passes.count)
            return true;
    return false;
}

bool calibration_needs_load(const struct report *run)
{
    FOR_EACH (result, run->results)
        if (!result->series.passes.count || series_inexactness(&result->series))
            return true;
    return false;
}

cJSON *calibration_patch(struct arena *arena, const struct calibration *calibration, const struct budgets *budgets,
                         string_list *changes, struct error *error)
{
    if (!check_runs(arena, calibration, error))
        return nullptr;
    struct drafter drafter = {arena, calibration, budgets, json_own(arena, cJSON_CreateObject()), changes};
    const struct report *first = calibration->runs.items[0];
    if (budgets->json && budgets->schema_version < EXACT_BUDGETS_VERSION && !first->left_out.count &&
        has_exact_counts(first)) {
        cJSON_AddNumberToObject(drafter.patch, "schemaVersion", EXACT_BUDGETS_VERSION);
        *PUSH(arena, *changes) = arena_printf(
            arena, "schemaVersion is now %d: the bounds on counts are for the exact pass", EXACT_BUDGETS_VERSION);
    }
    FOR_EACH (result, first->results) {
        const struct bound *bounds = FIND(budgets->scenarios, result->id);
        /* Where the user has chosen the metrics, that choice stands. */
        bool chosen = bounds && bounds->members.count;
        FOR_EACH (summary, result->series.summary) {
            const struct bound *existing = chosen ? FIND(bounds->members, summary->name) : nullptr;
            if (chosen ? existing != nullptr : deserves_budget(result, summary->name))
                draft_bound(&drafter, result, existing, summary->name);
        }
    }
    return drafter.patch;
}
