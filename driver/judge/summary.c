#include "judge/summary.h"

#include <math.h>

#include "base/table.h"
#include "model/work_count.h"
#include "stats/describe.h"

static double tidy(double value)
{
    return fabs(value) >= 1 && fabs(value) < 1e9 ? round(value * 1e4) / 1e4 : value;
}

static struct summary summary_of(const struct scenario *scenario, const char *name, const number_list *values)
{
    struct description d = stats_describe_list(values);
    return (struct summary){name,
                            scenario_describe_metric(scenario, name),
                            (int)values->count,
                            tidy(d.median),
                            d.p95,
                            tidy(d.mean),
                            d.min,
                            d.max,
                            d.variation};
}

static summary_list summaries_of(struct arena *arena, const sample_list *samples, const struct scenario *scenario)
{
    struct arena *scratch = arena_new();
    struct table values_by_name = {};
    summary_list summaries = {};
    FOR_EACH (sample, *samples) {
        for (size_t i = 0; sample_counts(sample) && i < sample->metrics.count; i++) {
            const struct metric *metric = &sample->metrics.items[i];
            number_list *values = table_get(&values_by_name, metric->name);
            if (!values) {
                table_set(scratch, &values_by_name, metric->name, values = NEW(scratch, number_list));
                PUSH(arena, summaries)->name = metric->name;
            }
            *PUSH(scratch, *values) = metric->value;
        }
    }
    FOR_EACH (summary, summaries)
        *summary = summary_of(scenario, summary->name, table_get(&values_by_name, summary->name));
    arena_free(scratch);
    return summaries;
}

/* The counts of work come from the exact pass. Those of the timed samples are kept apart. */
static void take_exact_counts(struct arena *arena, struct series *series, const struct scenario *scenario)
{
    summary_list exact = summaries_of(arena, &series->passes, scenario);
    FOR_EACH (count, exact) {
        if (!work_count_find(count->name))
            continue;
        struct summary *place = FIND(series->summary, count->name);
        if (place && series_timed(series))
            *PUSH(arena, series->timed_counts) = *place;
        count->median = count->min; /* of two passes, the one that a bound is held to */
        count->source = series_inexactness(series) ? FROM_INEXACT_PASS : FROM_EXACT_PASS;
        *(place ? place : PUSH(arena, series->summary)) = *count;
    }
}

void summarize(struct arena *arena, struct series *series, const struct scenario *scenario)
{
    series->passed = series->samples.count && !series_failure(series);
    series->summary = summaries_of(arena, &series->samples, scenario);
    series->timed_counts = (summary_list){};
    take_exact_counts(arena, series, scenario);
    FOR_EACH (times, series->open_page_times)
        *PUSH(arena, series->summary) = summary_of(scenario, times->name, &times->values);
    SORT_BY_NAME(series->resources);
}
