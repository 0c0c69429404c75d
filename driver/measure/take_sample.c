#include "measure/take_sample.h"

#include <math.h>

#include "base/text.h"
#include "judge/faults.h"
#include "measure/command_sample.h"
#include "measure/origins.h"
#include "measure/page_sample.h"

/* Counting a page's script keeps code and counters alive, so the size of its heap is taken in real time too. */
void drop_times(struct arena *arena, struct sample *sample, const struct scenario *scenario, string_list *names)
{
    size_t kept = 0;
    FOR_EACH (metric, sample->metrics) {
        if (scenario_describe_metric(scenario, metric->name).kind == METRIC_COUNT &&
            !text_ends_with(metric->name, ".heapBytes"))
            sample->metrics.items[kept++] = *metric;
        else if (names && !FIND(*names, metric->name))
            *PUSH(arena, *names) = metric->name;
    }
    sample->metrics.count = kept;
    FOR_EACH (canvas, sample->canvases)
        canvas->first_frame_ms = NAN;
}

const struct sample *take_sample(struct sampler *sampler, struct sample pattern, struct error *error)
{
    struct arena *arena = sampler->arena;
    const struct site *site = sampler->site;
    struct sample sample = pattern;
    struct sample_log log = {arena, &sample, &sampler->scenario->settings, &site->corpus->secrets, site->origin};
    if (!(sampler->scenario->page ? sample_page : sample_command)(sampler, &log, error)) {
        if (!error_is_subjects(error))
            return nullptr;
        sample_log_fault(&log, log.stop
                                   ? *log.stop
                                   : (struct fault_facts){FAULT_OTHER, .detail = error->message, .ends_journey = true});
    }
    if (log.invariants)
        sampler->series->invariants = log.invariants;
    for (int kind = 0; kind < FAULT_KIND_COUNT; kind++)
        FOR_EACH (fault, sample.errors[kind])
            fault->stack =
                kind == KIND_ALLOWED ? (string_list){} : origins_of_stack(sampler->site, &log, &fault->stack);
    judge_sample(&sample);
    struct series *series = sampler->series;
    if (sample.exact)
        drop_times(arena, &sample, sampler->scenario, series->passes.count ? nullptr : &series->pass_times);
    struct sample *kept = sample.exact                     ? PUSH(arena, series->passes)
                          : sample.warmup && sample.passed ? NEW(arena, struct sample)
                                                           : PUSH(arena, series->samples);
    *kept = sample;
    return kept;
}
