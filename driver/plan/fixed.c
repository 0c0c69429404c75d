#include "plan/fixed.h"

#include <math.h>

#include "base/clock.h"

/* Stops at the first sample that fails: more would only repeat the failure, or its time-out. */
bool plan_fixed_samples(struct job *job, struct sampler *sampler, struct error *error)
{
    const struct settings *settings = &sampler->scenario->settings;
    for (int run = -settings->warmup_runs; run < settings->measurement_runs; run++) {
        const char *activity =
            run < 0 ? "warm-up" : arena_printf(job->arena, "sample %d of %d", run + 1, settings->measurement_runs);
        const struct sample *sample = job_take(job, sampler, (struct sample){.warmup = run < 0}, activity, error);
        if (!sample || !sample->passed)
            return sample != nullptr;
    }
    return true;
}

bool plan_untimed_passes(struct job *job, struct sampler *sampler, struct result *result, struct error *error)
{
    const struct scenario *scenario = sampler->scenario;
    if (!scenario->page || job->options.timed_only)
        return true;
    /* Twice, because one image cannot show that it repeats. */
    for (int pass = 0; pass < 2 && scenario->settings.freeze && !series_failure(sampler->series); pass++)
        if (!job_take(job, sampler, (struct sample){.frozen = true}, "frozen pass", error))
            return false;
    if (!job->options.trace || sampler->series != &result->series)
        return true;
    struct sampler *tracer = job_sampler(job, sampler->site, scenario, NEW(job->arena, struct series));
    tracer->trace = result->trace = NEW(job->arena, struct trace);
    tracer->animates_from = sampler->animates_from;
    tracer->needs_webgpu = sampler->needs_webgpu;
    return job_take(job, tracer, (struct sample){}, "trace", error);
}

bool plan_fixed_scenario(struct job *job, struct site *site, const struct scenario *scenario, struct result *result,
                         struct error *error)
{
    struct sampler *sampler = job_sampler(job, site, scenario, &result->series);
    double start_ms = clock_now_ms();
    bool ok = plan_fixed_samples(job, sampler, error) && plan_untimed_passes(job, sampler, result, error) &&
              job_check_snapshots(job, site, result, error);
    result->duration_ms = round(clock_now_ms() - start_ms);
    return ok;
}

bool plan_fixed(struct job *job, struct error *error)
{
    struct arena *serving = arena_new();
    struct site *site = job_site(job, serving, job->corpus, nullptr, nullptr, error);
    bool ok = site != nullptr;
    FOR_EACH (scenario, job->corpus->scenarios)
        ok = ok && plan_fixed_scenario(job, site, scenario, job_result(job, scenario), error);
    arena_free(serving);
    return ok;
}

bool plan_hold_open(struct job *job, const struct scenario *scenario, const char *snapshot, struct error *error)
{
    if (!scenario->page)
        return fail(error, ERROR_INPUT, "%s runs a command, so there is no page to show", scenario->id);
    struct site *site = job_site(job, job->arena, job->corpus, nullptr, nullptr, error);
    if (!site)
        return false;
    struct sampler *sampler = job_sampler(job, site, scenario, NEW(job->arena, struct series));
    sampler->hold = &(struct hold){snapshot, job->options.progress};
    return job_take(job, sampler, (struct sample){}, "opening", error);
}
