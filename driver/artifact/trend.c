/* The words that both views of a trend use. */
#include "artifact/trend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "artifact/outline.h"
#include "base/buffer.h"
#include "base/text.h"

const char *trend_run_day(struct arena *arena, const struct trend_run *run)
{
    return arena_strndup(arena, run->generated_at, strcspn(run->generated_at, "T"));
}

const char *trend_run_label(struct arena *arena, const struct trend_run *run)
{
    return arena_printf(arena, "%s (%s%s)", run->name,
                        run->git_commit ? arena_printf(arena, "commit %.10s, ", run->git_commit) : "",
                        trend_run_day(arena, run));
}

const char *trend_class_label(struct arena *arena, const struct environment *environment)
{
    const struct host *host = &environment->host;
    return arena_printf(arena, "%s, %d CPU%s, kernel %s, %s%s", text_or(host->cpu_model, "an unknown CPU"),
                        host->cpu_count, text_plural((size_t)host->cpu_count), text_or(host->kernel_release, "unknown"),
                        text_or(environment->runner_image, text_or(environment->mode, "local")),
                        environment->browser ? arena_printf(arena, ", %s", outline_browser(arena, environment)) : "");
}

const char *trend_span(struct arena *arena, const struct trend *trend)
{
    size_t runs = trend->runs.count, classes = trend->runner_classes.count;
    return arena_printf(arena, "%zu run%s from %s to %s, on %zu runner class%s", runs, text_plural(runs),
                        trend_run_day(arena, trend->runs.items), trend_run_day(arena, &trend->runs.items[runs - 1]),
                        classes, classes == 1 ? "" : "es");
}

const char *trend_no_findings(struct arena *arena)
{
    return arena_printf(
        arena,
        "No step or creep of %g%% or more was found. That takes 2 runs for an exact count, and %zu of one "
        "runner class for any other metric.",
        SHIFT_LEAST_PERCENT, SHIFT_LEAST_NOISY_VALUES);
}

bool trend_is_constant(const struct trend_metric *metric)
{
    FOR_EACH (line, metric->lines)
        FOR_EACH (value, (*line)->values)
            if (*value != metric->latest->values.items[0])
                return false;
    return true;
}

bool trend_shift_is_worse(const struct trend_metric *metric, const struct shift *shift)
{
    return (shift->to > shift->from) != (metric->info.direction == HIGHER_IS_BETTER);
}

static const char *describe_change(struct arena *arena, const struct shift *shift, const char *unit)
{
    return arena_printf(arena, "%s from %s to %s%s", shift->after == shift->before + 1 ? "stepped" : "crept",
                        metric_format(arena, shift->from, unit), metric_format(arena, shift->to, unit),
                        shift->from > 0 ? arena_printf(arena, " (%+.0f%%)", 100 * (shift->to / shift->from - 1)) : "");
}

static const char *describe_place(struct arena *arena, const struct trend *trend, const struct trend_line *line,
                                  const struct shift *shift)
{
    const struct trend_run *before = &trend->runs.items[line->runs.items[shift->before]],
                           *first = &trend->runs.items[line->runs.items[shift->before + 1]],
                           *last = &trend->runs.items[line->runs.items[shift->after]];
    struct buffer out = {};
    if (first == last)
        buffer_printf(&out, "at %s, after %s", trend_run_label(arena, first), trend_run_label(arena, before));
    else
        buffer_printf(&out, "over %zu runs, beginning %s %s, up to %s", shift->after - shift->before,
                      line->runner_class ? "near" : "at", trend_run_label(arena, first), trend_run_label(arena, last));
    if (line->runner_class && trend->runner_classes.count > 1)
        buffer_printf(&out, ", on runner class %zu", line->runner_class);
    if (!line->runner_class && before->browser_major != last->browser_major)
        buffer_printf(&out, "; the browser went from %d to %d too", before->browser_major, last->browser_major);
    return buffer_finish(&out, arena);
}

static int worst_first(const void *a, const void *b)
{
    const struct trend_finding *x = a, *y = b;
    if (x->is_worse != y->is_worse)
        return y->is_worse - x->is_worse;
    return x->weight != y->weight ? (x->weight < y->weight) - (x->weight > y->weight)
                                  : strcmp(x->metric->name, y->metric->name);
}

trend_finding_list trend_findings(struct arena *arena, const struct trend *trend)
{
    trend_finding_list findings = {};
    FOR_EACH (scenario, trend->scenarios)
        FOR_EACH (metric, (*scenario)->metrics)
            FOR_EACH (line, (*metric)->lines)
                FOR_EACH (shift, (*line)->shifts)
                    *PUSH(arena, findings) =
                        (struct trend_finding){*scenario,
                                               *metric,
                                               trend_shift_is_worse(*metric, shift),
                                               fabs(shift->to - shift->from) / fmax(fabs(shift->from), fabs(shift->to)),
                                               describe_change(arena, shift, (*metric)->info.unit),
                                               describe_place(arena, trend, *line, shift)};
    if (findings.count)
        qsort(findings.items, findings.count, sizeof *findings.items, worst_first);
    return findings;
}
