#include "plan/profiles.h"

#include "explain/script_growth.h"

static bool take_profile(struct job *job, const struct sampler *model, struct error *error)
{
    struct sampler *sampler = job_sampler_aside(job, model->site, model);
    sampler->profile = &model->series->profile;
    return job_take(job, sampler, (struct sample){}, "CPU profile", error);
}

bool plan_profiles(struct job *job, struct result *result, const struct sampler *old, const struct sampler *new,
                   struct error *error)
{
    if (result->is_command || !result->baseline || series_failure(old->series) || series_failure(new->series))
        return true;
    bool is_wanted = script_growth_needs_profiles(old->series, new->series);
    FOR_EACH (change, result->changes)
        is_wanted |= change->gated && (change->verdict == VERDICT_SLOWER || change->points_past_limit);
    return !is_wanted || (take_profile(job, old, error) && take_profile(job, new, error));
}
