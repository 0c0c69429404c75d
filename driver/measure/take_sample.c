#include "measure/take_sample.h"

#include "judge/faults.h"
#include "measure/command_sample.h"
#include "measure/page_sample.h"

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
    if (sample.frozen)
        sample.metrics.count = sample.steps.count = 0;
    judge_sample(&sample);
    struct sample *kept =
        sample.warmup && sample.passed ? NEW(arena, struct sample) : PUSH(arena, sampler->series->samples);
    *kept = sample;
    return kept;
}
