#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "artifact/trend.h"
#include "base/buffer.h"
#include "base/text.h"
#include "stats/describe.h"

constexpr size_t SPARK_WIDTH = 30;
constexpr size_t WRAP_COLUMN = 110;
constexpr size_t MAX_FINDINGS = 30;
/* A change of less than this share does not fill the height. */
constexpr double LEAST_SPARK_RANGE = 0.2;

static const char *sparkline(struct arena *arena, const number_list *values)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    size_t width = MIN(SPARK_WIDTH, values->count), top = COUNT_OF(bars) - 1;
    double cells[SPARK_WIDTH], low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < width; i++) {
        size_t first = i * values->count / width, end = (i + 1) * values->count / width;
        cells[i] = stats_median(&(number_list){values->items + first, end - first});
        low = fmin(low, cells[i]);
        high = fmax(high, cells[i]);
    }
    double range = fmax(high - low, LEAST_SPARK_RANGE * fabs(high));
    struct buffer out = {};
    for (size_t i = 0; i < SPARK_WIDTH; i++)
        buffer_puts(&out, i < width ? bars[lround((double)top * fmin(1, fmax(0, (cells[i] - low) / range)))] : " ");
    return buffer_finish(&out, arena);
}

static const char *row(struct arena *arena, const struct trend *trend, const struct trend_metric *metric,
                       int name_width)
{
    const struct trend_line *line = metric->latest;
    const number_list *values = &line->values;
    struct buffer out = {};
    buffer_printf(&out, "  %-*s  %s  %s to %s", name_width, metric->name, sparkline(arena, values),
                  metric_format(arena, values->items[0], metric->info.unit),
                  metric_format(arena, values->items[values->count - 1], metric->info.unit));
    if (metric->is_exact)
        buffer_puts(&out, ", exact");
    else if (trend->runner_classes.count > 1)
        buffer_printf(&out, ", class %zu", line->runner_class);
    if (values->count < trend->runs.count)
        buffer_printf(&out, ", %zu run%s", values->count, text_plural(values->count));
    return buffer_finish(&out, arena);
}

static void add_constants(struct arena *arena, const struct trend_scenario *scenario, string_list *lines)
{
    struct buffer out = {};
    const char *lead = "  unchanged:";
    FOR_EACH (metric, scenario->metrics) {
        if (!trend_is_constant(*metric))
            continue;
        const char *entry =
            arena_printf(arena, "%s %s", (*metric)->name,
                         metric_format(arena, (*metric)->latest->values.items[0], (*metric)->info.unit));
        if (out.length && out.length + strlen(entry) > WRAP_COLUMN)
            *PUSH(arena, *lines) = buffer_finish(&out, arena);
        buffer_printf(&out, "%s %s", out.length ? ";" : lead, entry);
        lead = "            ";
    }
    if (out.length)
        *PUSH(arena, *lines) = buffer_finish(&out, arena);
}

static void add_scenario(struct arena *arena, const struct trend *trend, const struct trend_scenario *scenario,
                         string_list *lines)
{
    size_t name_width = 0;
    FOR_EACH (metric, scenario->metrics)
        name_width = trend_is_constant(*metric) ? name_width : MAX(name_width, strnlen((*metric)->name, 60));
    *PUSH(arena, *lines) = arena_printf(arena, "\n%s", scenario->name);
    FOR_EACH (metric, scenario->metrics)
        if (!trend_is_constant(*metric))
            *PUSH(arena, *lines) = row(arena, trend, *metric, (int)name_width);
    add_constants(arena, scenario, lines);
    if (scenario->broken_runs)
        *PUSH(arena, *lines) = arena_printf(arena, "  left out: %zu run%s in which it was broken",
                                            scenario->broken_runs, text_plural(scenario->broken_runs));
}

string_list trend_terminal_view(struct arena *arena, const struct trend *trend)
{
    string_list lines = {};
    *PUSH(arena, lines) = trend_span(arena, trend);
    FOR_EACH (scenario, trend->scenarios)
        add_scenario(arena, trend, *scenario, &lines);
    trend_finding_list findings = trend_findings(arena, trend);
    for (size_t i = 0; i < findings.count && i < MAX_FINDINGS; i++) {
        const struct trend_finding *finding = &findings.items[i];
        *PUSH(arena, lines) =
            arena_printf(arena, "%s%s: %s: %s %s", i ? "" : "\n", finding->is_worse ? "worse" : "better",
                         finding->scenario->name, finding->metric->name, finding->what);
        *PUSH(arena, lines) = arena_printf(arena, "  %s", finding->where);
    }
    if (findings.count > MAX_FINDINGS)
        *PUSH(arena, lines) = arena_printf(arena, "The page has %zu more.", findings.count - MAX_FINDINGS);
    if (!findings.count)
        *PUSH(arena, lines) = arena_printf(arena, "\n%s", trend_no_findings(arena));
    FOR_EACH (reason, trend->skipped)
        *PUSH(arena, lines) = arena_printf(arena, "skipped: %s", *reason);
    return lines;
}
