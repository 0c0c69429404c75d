#include "judge/summary.h"

#include <math.h>

#include "base/table.h"
#include "stats/describe.h"

static double tidy(double value)
{
    return fabs(value) >= 1 && fabs(value) < 1e9 ? round(value * 1e4) / 1e4 : value;
}

void summarize(struct arena *arena, struct series *series, const struct scenario *scenario)
{
    struct arena *scratch = arena_new();
    struct table values_by_name = {};
    series->summary.count = 0;
    series->passed = series->samples.count && !series_failure(series);
    FOR_EACH (sample, series->samples) {
        for (size_t i = 0; sample_counts(sample) && i < sample->metrics.count; i++) {
            const struct metric *metric = &sample->metrics.items[i];
            number_list *values = table_get(&values_by_name, metric->name);
            if (!values) {
                table_set(scratch, &values_by_name, metric->name, values = NEW(scratch, number_list));
                PUSH(arena, series->summary)->name = metric->name;
            }
            *PUSH(scratch, *values) = metric->value;
        }
    }
    FOR_EACH (summary, series->summary) {
        const number_list *values = table_get(&values_by_name, summary->name);
        struct description d = stats_describe(values->items, values->count);
        *summary = (struct summary){summary->name,
                                    scenario_describe_metric(scenario, summary->name),
                                    (int)values->count,
                                    tidy(d.median),
                                    d.p95,
                                    tidy(d.mean),
                                    d.min,
                                    d.max,
                                    d.variation};
    }
    SORT_BY_NAME(series->resources);
    arena_free(scratch);
}
