#include "plan/job.h"

#include "artifact/artifact.h"
#include "artifact/scene_files.h"
#include "artifact/snapshot_store.h"
#include "base/clock.h"
#include "base/git.h"
#include "base/path.h"
#include "base/text.h"
#include "config/budgets.h"
#include "config/corpus.h"
#include "config/har.h"
#include "explain/causes.h"
#include "judge/judge.h"
#include "judge/summary.h"
#include "measure/picture_checks.h"
#include "measure/take_sample.h"
#include "plan/baseline.h"
#include "plan/shard.h"

static void override(struct settings *settings, const struct job_options *options)
{
    if (options->samples >= 0)
        settings->measurement_runs = options->samples;
    if (options->warmups >= 0)
        settings->warmup_runs = options->warmups;
    if (options->timeout_ms >= 0)
        settings->timeout_ms = options->timeout_ms;
}

static bool check_patterns(struct job *job, struct error *error)
{
    FOR_EACH (pattern, job->options.only) {
        string_list ids = {};
        FOR_EACH (scenario, job->corpus->scenarios)
            if (!scenario_is_selected(scenario, &(string_list){pattern, 1}))
                *PUSH(job->arena, ids) = scenario->id;
        if (ids.count == job->corpus->scenarios.count)
            return fail(error, ERROR_INPUT, "\"%s\" selects no scenario. The corpus has: %s", *pattern,
                        text_clean(job->arena, text_join(job->arena, &ids, ", "), 1000));
    }
    return true;
}

static bool is_wanted(const struct scenario *scenario, const struct job_options *options)
{
    bool tagged = false;
    FOR_EACH (tag, scenario->tags)
        tagged |= FIND(options->tags, *tag) != nullptr;
    return scenario_is_selected(scenario, &options->only) &&
           (options->tags.count ? tagged : options->only.count || !scenario->opt_in);
}

/* Only the selected scenarios' recordings are read, and a file that several name in the same way only once. */
static bool open_recordings(struct job *job, struct error *error)
{
    struct table opened = {};
    FOR_EACH (scenario, job->corpus->scenarios) {
        if (!scenario->page || !scenario->settings.replay)
            continue;
        struct replay *replay = scenario->settings.replay =
            arena_copy(job->arena, scenario->settings.replay, sizeof *replay);
        const char *key =
            arena_printf(job->arena, "%s?%s", replay->har, text_join(job->arena, &replay->ignore_params, "&"));
        if (!(replay->archive = table_get(&opened, key)) &&
            !(replay->archive = har_open(job->arena, job->corpus, replay, error)))
            return false;
        table_set(job->arena, &opened, key, replay->archive);
    }
    return true;
}

/* Leaves out the scenarios whose number in `owners` is not `owner`. */
static void keep_scenarios(struct job *job, const int *owners, int owner)
{
    struct corpus *corpus = job->corpus;
    size_t kept = 0;
    FOR_EACH (scenario, corpus->scenarios) {
        if (*owners++ == owner)
            corpus->scenarios.items[kept++] = *scenario;
        else
            *PUSH(job->arena, job->report->left_out) = scenario->id;
    }
    corpus->scenarios.count = kept;
}

static bool select_scenarios(struct job *job, struct error *error)
{
    struct corpus *corpus = job->corpus;
    int *wanted = NEW_ARRAY(job->arena, int, corpus->scenarios.count);
    for (size_t i = 0; i < corpus->scenarios.count; i++) {
        override(&corpus->scenarios.items[i].settings, &job->options);
        wanted[i] = is_wanted(&corpus->scenarios.items[i], &job->options);
    }
    override(&corpus->defaults, &job->options);
    keep_scenarios(job, wanted, true);
    if (!(job->selected_count = corpus->scenarios.count))
        return fail(error, ERROR_INPUT,
                    job->options.tags.count ? "--tag selects no scenario"
                                            : "every scenario is opt-in: select some with --tag or --only");
    if (job->options.shard.count) {
        job->report->shard = &job->options.shard;
        keep_scenarios(job, shard_assign(job->arena, corpus, job->options.durations, job->report->shard),
                       job->options.shard.index);
    }
    return job->options.recording || open_recordings(job, error);
}

/* So that an artifact names no folder of the machine, and its corpus can be found again in another checkout. */
static const char *from_here(struct arena *arena, const char *path)
{
    const char *real = path ? path_real(arena, path) : nullptr, *here = path_real(arena, ".");
    return real && here ? path_relative(arena, here, real) : path;
}

static void describe_run(struct job *job)
{
    struct arena *arena = job->arena;
    const struct corpus *corpus = job->corpus;
    struct report *report = job->report;
    report->schema_version = REPORT_SCHEMA_VERSION;
    report->generator = REPORT_GENERATOR;
    report->generated_at = clock_timestamp(arena);
    report->git_commit = git_head(arena, corpus->folder);
    report->command = job->options.command;
    report->strict = job->options.strict;
    report->methodology = (struct methodology){corpus->defaults.warmup_runs, corpus->defaults.measurement_runs,
                                               cache_state_names[corpus->defaults.cache], .quick = job->options.quick};
    report->corpus = (struct corpus_identity){corpus->id, corpus->sha256, job->budgets->sha256,
                                              from_here(arena, corpus->file), from_here(arena, corpus->folder)};
    report->environment = environment_here(arena);
}

struct job *job_open(struct arena *arena, const struct corpus *given, const struct job_options *options,
                     struct error *error)
{
    struct corpus *corpus = arena_copy(arena, given, sizeof *given);
    corpus->scenarios.items =
        arena_copy(arena, given->scenarios.items, given->scenarios.count * sizeof(struct scenario));
    struct job *job = NEW(arena, struct job);
    *job =
        (struct job){arena, *options, corpus, .report = NEW(arena, struct report), .files = {arena, options->output}};
    job->budgets = budgets_open(
        arena, options->budgets || !corpus->budgets ? options->budgets : corpus_path(arena, corpus, corpus->budgets),
        error);
    const struct stored *baseline = options->stored_baseline;
    if (!job->budgets || !check_patterns(job, error) || !select_scenarios(job, error) ||
        (options->preflight && !options->preflight(arena, corpus, job->report, error)) ||
        (baseline && !stored_check_output(arena, baseline, options->output, error)) ||
        !artifact_claim(arena, options->output, error) ||
        (baseline && !baseline_import(&job->files, baseline, IMPORT_CANDIDATE, error)))
        return nullptr;
    describe_run(job);
    /* Results must not move while samplers point at them. */
    job->report->results.items = NEW_ARRAY(arena, struct result, corpus->scenarios.count);
    job->report->results.capacity = corpus->scenarios.count;
    job->launcher = launcher_new(arena, &options->browser, &job->report->environment);
    job->launcher->options.hosts = options->allow_hosts;
    job->launcher->options.is_untimed = options->quick;
    job->launcher->pinned_major = corpus->browser_major;
    return job;
}

struct site *job_site(struct job *job, struct arena *arena, const struct corpus *corpus, const char *build,
                      const struct site *sibling, struct error *error)
{
    struct site *site = site_open(arena, corpus, build, sibling, error);
    if (site)
        site_add_hosts(job->arena, site, &job->launcher->options.hosts);
    return site;
}

static struct result empty_result(const struct scenario *scenario)
{
    const struct settings *settings = &scenario->settings;
    bool signs_in = settings->headers.count || settings->storage.cookies.count || settings->storage.origins.count;
    return (struct result){scenario->id, scenario->sha256, !scenario->page, .pixels = settings->pixels,
                           .evidence.auth_mode = signs_in ? AUTH_API_KEY : AUTH_ANONYMOUS};
}

struct result *job_result(struct job *job, const struct scenario *scenario)
{
    struct result *result = PUSH(job->arena, job->report->results);
    *result = empty_result(scenario);
    return result;
}

struct sampler *job_sampler(struct job *job, struct site *site, const struct scenario *scenario, struct series *series)
{
    struct sampler *sampler = NEW(job->arena, struct sampler);
    *sampler = (struct sampler){job->arena, job->launcher, site, &job->files, &job->shader_sources, scenario, series};
    series->is_exact_off = scenario->page && !scenario->settings.exact;
    /* An approved image was checked for blank canvases when it ended a sample, and need not be again. */
    const struct step *last = scenario_last_step(scenario, STEP_SNAPSHOT);
    if (last)
        sampler->approved_endings = snapshot_store_hashes(
            job->arena, corpus_path(job->arena, site->corpus, site->corpus->snapshots), scenario->id, last->text);
    return sampler;
}

struct sampler *job_sampler_aside(struct job *job, struct site *site, const struct sampler *model)
{
    struct series *aside = NEW(job->arena, struct series);
    aside->passes = model->series->passes; /* which tell whether the page ever rests */
    struct sampler *sampler = job_sampler(job, site, model->scenario, aside);
    sampler->animates_from = model->animates_from;
    sampler->needs_webgpu = model->needs_webgpu;
    return sampler;
}

const struct sample *job_take(struct job *job, struct sampler *sampler, struct sample pattern, const char *activity,
                              struct error *error)
{
    if (job->options.progress)
        job->options.progress(sampler->scenario->id, activity);
    return take_sample(sampler, pattern, error);
}

bool job_check_snapshots(struct job *job, const struct site *site, struct result *result, struct error *error)
{
    return pixels_check_snapshots(&job->files, result, corpus_path(job->arena, site->corpus, site->corpus->snapshots),
                                  job->launcher->environment, error);
}

static void summarize_series(struct job *job, struct series *series, const struct scenario *scenario)
{
    if (job->options.quick) {
        FOR_EACH (sample, series->samples)
            drop_times(job->arena, sample, scenario, &series->unmeasured);
        series->timeline = series_failure(series) ? series->timeline : nullptr;
    }
    summarize(job->arena, series, scenario);
}

/* A scenario that was under way when the run stopped has neither all its samples nor its comparisons, so it is left
 * out like those that never began. */
static void summarize_finished(struct job *job)
{
    struct report *report = job->report;
    size_t kept = 0;
    FOR_EACH (scenario, job->corpus->scenarios) {
        size_t index = (size_t)(scenario - job->corpus->scenarios.items);
        if (index >= report->results.count || !report->results.items[index].is_finished) {
            *PUSH(job->arena, report->left_out) = scenario->id;
            continue;
        }
        struct result *result = &report->results.items[kept++];
        *result = report->results.items[index];
        summarize_series(job, &result->series, scenario);
        if (result->baseline)
            summarize_series(job, result->baseline, scenario);
    }
    report->results.count = kept;
}

bool job_finish(struct job *job, const struct error *trouble, struct error *error)
{
    struct arena *arena = job->arena;
    struct report *report = job->report;
    const struct stored *baseline = job->options.stored_baseline;
    launcher_discard_browser(job->launcher);
    if (trouble)
        report_add(arena, report, nullptr, GATE_RUN, LEVEL_FAILURE, "the run stopped early: %s",
                   redact_text(arena, &job->corpus->secrets, trouble->message));
    summarize_finished(job);
    if (baseline)
        baseline_attach(arena, report, baseline->report, baseline->name, &job->shader_sources);
    if (report->baseline && !baseline_explain(&job->files, report, &job->shader_sources, error))
        return false;
    baseline_keep_shaders(arena, report, &job->shader_sources);
    judge_report(arena, report, job->budgets);
    explain_report(arena, report, scene_files_in(job->options.output));
    return artifact_write(
        arena,
        &(struct artifact){job->options.output, report, job->corpus->json, job->budgets->json, &job->corpus->secrets},
        error);
}
