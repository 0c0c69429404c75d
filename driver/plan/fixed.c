#include "plan/fixed.h"

#include <math.h>

#include "base/clock.h"

bool plan_fixed_series(struct job *job, struct sampler *sampler, struct error *error)
{
    const struct settings *settings = &sampler->scenario->settings;
    for (int run = -settings->warmup_runs; run < settings->measurement_runs; run++) {
        const char *activity =
            run < 0 ? "warm-up" : arena_printf(job->arena, "sample %d of %d", run + 1, settings->measurement_runs);
        const struct sample *sample = job_take(job, sampler, (struct sample){.warmup = run < 0}, activity, error);
        if (!sample || !sample->passed)
            return sample != NULL;
    }
    return true;
}

static bool measure_all(struct job *job, struct site *site, struct error *error)
{
    FOR_EACH (scenario, job->corpus->scenarios) {
        struct result *result = job_result(job, scenario);
        double start_ms = clock_now_ms();
        if (!plan_fixed_series(job, job_sampler(job, site, scenario, &result->series), error))
            return false;
        result->duration_ms = round(clock_now_ms() - start_ms);
    }
    return true;
}

bool plan_fixed(struct job *job, struct error *error)
{
    struct arena *serving = arena_new();
    struct site *site = job_site(job, serving, NULL, error);
    bool ok = site && measure_all(job, site, error);
    arena_free(serving);
    return ok;
}
