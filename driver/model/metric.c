#include "model/metric.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

const char *const direction_names[] = {"lower-is-better", "higher-is-better", nullptr};
const char *const metric_kind_names[] = {"time", "count", nullptr};

struct metric_info metric_describe(const char *name)
{
    static const struct {
        const char *ending;
        struct metric_info info;
    } endings[] = {
        {"Ms", {"ms", LOWER_IS_BETTER, METRIC_TIME}},
        {"Us", {"µs", LOWER_IS_BETTER, METRIC_TIME}},
        {"Ns", {"ns", LOWER_IS_BETTER, METRIC_TIME}},
        {"Seconds", {"s", LOWER_IS_BETTER, METRIC_TIME}},
        {"Fps", {"fps", HIGHER_IS_BETTER, METRIC_TIME}},
        {"PerSecond", {"/s", HIGHER_IS_BETTER, METRIC_TIME}},
        {"PerSec", {"/s", HIGHER_IS_BETTER, METRIC_TIME}},
        {"Bytes", {"bytes", LOWER_IS_BETTER, METRIC_COUNT}},
        {"BytesPerFrame", {"bytes", LOWER_IS_BETTER, METRIC_COUNT}},
    };
    const char *last = strrchr(name, '.');
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(name, endings[i].ending) || strcasecmp(last ? last + 1 : name, endings[i].ending) == 0)
            return endings[i].info;
    return (struct metric_info){"count", LOWER_IS_BETTER, METRIC_COUNT};
}

bool metric_unit_is_timed(const char *unit)
{
    static const char *const units[] = {"ns", "us", "µs", "ms", "s", "fps", nullptr};
    return text_index(units, unit) >= 0 || text_ends_with(unit, "/s") || text_ends_with(unit, "/sec");
}

bool metric_is_headline(const char *name)
{
    static const char *const names[] = {"firstVisibleMs", "settledMs", "interactionLatencyMs", "durationMs", nullptr};
    return text_index(names, name) >= 0 || (text_starts_with(name, "steps.") && text_ends_with(name, ".latencyMs"));
}

bool metric_is_of_open_pages(const char *name)
{
    return text_starts_with(name, "steps.") &&
           (text_ends_with(name, COLD_LATENCY) || text_ends_with(name, WARM_LATENCY));
}

bool metric_is_blocking(const char *name)
{
    return text_equal(name, "blockingTimeMs") || text_equal(name, "longestTaskMs");
}

bool metric_is_gated_in_pairs(const char *name)
{
    return metric_is_headline(name) || metric_is_blocking(name) || text_equal(name, "frameRateFps") ||
           (metric_is_of_open_pages(name) && text_ends_with(name, WARM_LATENCY));
}

static const char *with_separators(struct arena *arena, double whole)
{
    if (fabs(whole) < 1000 || fabs(whole) > 1e15)
        return arena_printf(arena, "%.15g", whole);
    return arena_printf(arena, "%s,%03.0f", with_separators(arena, trunc(whole / 1000)), fabs(fmod(whole, 1000)));
}

const char *metric_format(struct arena *arena, double value, const char *unit)
{
    if (!isfinite(value))
        return "n/a";
    if (text_equal(unit, VARIATION_UNIT))
        return arena_printf(arena, "±%g%%", round(value * 1000) / 10);
    if (text_equal(unit, "bytes") && fabs(value) >= 1e4)
        return fabs(value) >= 1e6 ? arena_printf(arena, "%.2f MB", value / 1e6)
                                  : arena_printf(arena, "%.1f kB", value / 1e3);
    const char *number = fabs(value) >= 100 || value == floor(value) ? with_separators(arena, round(value))
                                                                     : arena_printf(arena, "%.3g", value);
    return text_equal(unit, "count") ? number : arena_printf(arena, "%s %s", number, unit);
}

void metric_add(struct arena *arena, metric_list *metrics, const char *name, double value)
{
    struct metric *metric = FIND(*metrics, name);
    if (!metric) {
        metric = PUSH(arena, *metrics);
        metric->name = arena_strdup(arena, name);
    }
    metric->value += value;
}
