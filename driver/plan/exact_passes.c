#include "plan/exact_passes.h"

#include "base/text.h"
#include "judge/judge.h"
#include "judge/summary.h"
#include "plan/baseline.h"

bool plan_has_exact_pass(const struct job *job, const struct scenario *scenario)
{
    return scenario->page && scenario->settings.exact && !job->options.timed_only;
}

bool plan_exact_pass(struct job *job, struct sampler *sampler, struct error *error)
{
    return job_take(job, sampler, (struct sample){.exact = true},
                    sampler->series->passes.count ? "second exact pass" : "exact pass", error);
}

void plan_let_pass_stand(struct arena *arena, struct series *series)
{
    if (series->samples.count || !series->passes.count)
        return;
    const struct sample *failure = series_failure(series);
    series->samples = (sample_list){};
    struct sample *sample = PUSH(arena, series->samples);
    *sample = failure ? *failure : series->passes.items[0];
    sample->functions = sample->frame_requests = (function_work_list){};
    sample->packages = (metric_list){};
    sample->drawers = (drawer_list){};
    series->unmeasured = series->pass_times;
}

static struct series as_it_stands(struct arena *arena, const struct series *series, const struct scenario *scenario)
{
    struct series copy = *series;
    plan_let_pass_stand(arena, &copy);
    summarize(arena, &copy, scenario);
    return copy;
}

bool plan_work_is_equal(const struct job *job, const struct result *result, const struct scenario *scenario)
{
    struct series old = as_it_stands(job->arena, result->baseline, scenario);
    struct result trial = {.series = as_it_stands(job->arena, &result->series, scenario), .baseline = &old};
    return judge_passes_repeat(&trial) && !judge_work_grew(&trial, job->budgets->paired.percent);
}

struct preview {
    bool is_doubtful, is_decided;
    bool doubts_pictures, doubts_script_work;
};

static struct preview read_preview(const struct report *report)
{
    struct preview preview = {};
    FOR_EACH (item, report->items) {
        bool is_doubt = item->level > LEVEL_PASS && item->metric && item->gate != GATE_INVARIANT;
        preview.is_doubtful |= is_doubt;
        preview.doubts_pictures |= is_doubt && (item->gate == GATE_SNAPSHOT || item->gate == GATE_PIXELS);
        preview.doubts_script_work |= is_doubt && text_matches(item->metric, "scriptWork");
        preview.is_decided |=
            item->level == LEVEL_FAILURE && item->metric && (item->gate == GATE_RELATIVE || item->gate == GATE_PIXELS);
    }
    return preview;
}

/* Judges the scenario alone, as if it had no timed samples to come. */
static bool preview_verdict(struct job *job, const struct result *result, const struct sampler *sampler,
                            struct preview *preview, struct error *error)
{
    struct arena *arena = job->arena;
    struct result trial = *result;
    struct series old = result->baseline ? as_it_stands(arena, result->baseline, sampler->scenario) : (struct series){};
    trial.series = as_it_stands(arena, &result->series, sampler->scenario);
    trial.baseline = result->baseline ? &old : nullptr;
    struct report report = {REPORT_SCHEMA_VERSION, .methodology.quick = true,
                            .environment = *job->launcher->environment, .results = {&trial, 1}};
    report.baseline = result->baseline ? &(struct baseline){.environment = report.environment} : nullptr;
    struct table sources = {};
    if (job->options.stored_baseline) {
        struct report stored = *job->options.stored_baseline->report;
        stored.results.items = FIND(stored.results, result->id);
        stored.results.count = stored.results.items != nullptr;
        stored.shader_sources.count = 0;
        baseline_attach(arena, &report, &stored, "", &sources);
    }
    if (!job_check_snapshots(job, sampler->site, &trial, error) ||
        (report.baseline && !baseline_explain(&job->files, &report, &sources, error)))
        return false;
    struct budgets budgets = *job->budgets;
    budgets.scenarios.items = FIND(budgets.scenarios, result->id);
    budgets.scenarios.count = budgets.scenarios.items != nullptr;
    judge_report(arena, &report, &budgets);
    *preview = read_preview(&report);
    return true;
}

bool plan_confirm_pass(struct job *job, struct result *result, struct sampler *old, struct sampler *new,
                       bool *is_decided, struct error *error)
{
    struct preview preview = {};
    *is_decided = false;
    if (!preview_verdict(job, result, new, &preview, error))
        return false;
    if (!preview.is_doubtful)
        return true;
    new->placing = !preview.doubts_pictures     ? PLACING_NEVER
                   : preview.doubts_script_work ? PLACING_WHERE_FREE
                                                : PLACING_ALWAYS;
    if (old)
        old->placing = new->placing;
    if (!plan_exact_pass(job, new, error) || (old && !plan_exact_pass(job, old, error)) ||
        (old && preview.is_decided && !preview_verdict(job, result, new, &preview, error)))
        return false;
    /* A script that spins on the clock does work only by the count. What it costs is for the times to say. */
    *is_decided = preview.is_decided &&
                  !(old && new->series->passes.items[0].waited_ms > old->series->passes.items[0].waited_ms + FRAME_MS);
    return true;
}
