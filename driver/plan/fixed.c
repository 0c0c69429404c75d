#include "plan/fixed.h"

#include <math.h>
#include <sys/param.h>

#include "base/clock.h"
#include "measure/picture_checks.h"
#include "plan/exact_passes.h"
#include "plan/side_by_side.h"

/* Stops at the first sample that fails: more would only repeat the failure, or its time-out. After an exact pass that
 * failed, one sample shows whether real time does too. */
bool plan_fixed_samples(struct job *job, struct sampler *sampler, struct error *error)
{
    const struct settings *settings = &sampler->scenario->settings;
    const struct series *series = sampler->series;
    int warmups = series_failure(series) ? 0 : MAX(0, settings->warmup_runs - (series->passes.count > 0));
    for (int run = -warmups; run < settings->measurement_runs; run++) {
        const char *activity =
            run < 0 ? "warm-up" : arena_printf(job->arena, "sample %d of %d", run + 1, settings->measurement_runs);
        if (!job_take(job, sampler, (struct sample){.warmup = run < 0}, activity, error))
            return false;
        if (series_failure(series))
            break;
    }
    return true;
}

bool plan_end_scenario(struct job *job, struct sampler *sampler, struct result *result, struct error *error)
{
    plan_let_pass_stand(job->arena, &result->series);
    if (job->options.trace && sampler->scenario->page) {
        struct sampler *tracer = job_sampler_aside(job, sampler->site, sampler);
        tracer->trace = result->trace = NEW(job->arena, struct trace);
        if (!job_take(job, tracer, (struct sample){}, "trace", error))
            return false;
    }
    result->is_finished = job_check_snapshots(job, sampler->site, result, error) &&
                          (sampler->scenario->settings.freeze || pixels_check_real_time(&job->files, result, error));
    return result->is_finished;
}

bool plan_fixed_scenario(struct job *job, struct site *site, const struct scenario *scenario, struct result *result,
                         struct error *error)
{
    return plan_fixed_with_sampler(job, job_sampler(job, site, scenario, &result->series), result, error);
}

bool plan_fixed_with_sampler(struct job *job, struct sampler *sampler, struct result *result, struct error *error)
{
    const struct scenario *scenario = sampler->scenario;
    double start_ms = clock_now_ms();
    bool has_pass = plan_has_exact_pass(job, scenario), is_decided = false;
    if (has_pass && !plan_exact_pass(job, sampler, error))
        return false;
    bool goes_on = !has_pass || !job->options.is_promising || job->options.is_promising(result->series.passes.items);
    bool may_confirm = has_pass && goes_on && !series_failure(&result->series);
    bool ok = (!may_confirm || plan_confirm_pass(job, result, nullptr, sampler, &is_decided, error)) &&
              (!goes_on || (has_pass && job->options.quick) || plan_fixed_samples(job, sampler, error)) &&
              plan_end_scenario(job, sampler, result, error);
    result->duration_ms = round(clock_now_ms() - start_ms);
    return ok;
}

static bool measure(struct job *job, struct site *const sites[], const struct scenario *scenario, struct result *result,
                    const void *, struct error *error)
{
    return plan_fixed_scenario(job, sites[0], scenario, result, error);
}

bool plan_fixed(struct job *job, struct error *error)
{
    struct arena *serving = arena_new();
    struct site *site = job_site(job, serving, job->corpus, nullptr, nullptr, error);
    bool ok = site && plan_each_scenario(job, &(struct shared_work){{site}, measure}, error);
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
