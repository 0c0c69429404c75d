#include "plan/paired.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/url.h"
#include "plan/exact_passes.h"
#include "plan/fixed.h"
#include "plan/open_pages.h"
#include "plan/profiles.h"
#include "plan/side_by_side.h"
#include "stats/describe.h"
#include "stats/sequential.h"

constexpr int RELEASE_RUNS = 5;

/* One scenario's turns. */
struct pair_run {
    struct job *job;
    const struct paired_options *options;
    struct result *result;
    struct sampler *samplers[2];
    struct turn_order order;
    struct sequential_rule rule;
    paired_metric_list metrics;
    int pairs;
};

static bool is_broken(const struct pair_run *pair_run)
{
    return series_failure(pair_run->samplers[OLD]->series) || series_failure(pair_run->samplers[CANDIDATE]->series);
}

static bool take_turn(struct pair_run *pair_run, int side, bool warmup, struct error *error)
{
    struct job *job = pair_run->job;
    struct sampler *sampler = pair_run->samplers[side];
    const char *activity =
        warmup ? "warm-up" : arena_printf(job->arena, "pair %d, %s", pair_run->pairs + 1, side == OLD ? "old" : "new");
    struct sample pattern = {.warmup = true, .side = side == OLD ? SIDE_OLD : SIDE_NEW};
    if (pair_run->options->release) {
        launcher_discard_browser(job->launcher);
        for (int run = 0; run < sampler->scenario->settings.warmup_runs && !series_failure(sampler->series); run++)
            if (!job_take(job, sampler, pattern, activity, error))
                return false;
    }
    pattern.warmup = warmup;
    pattern.pair = warmup ? 0 : pair_run->pairs + 1;
    return series_failure(sampler->series) || job_take(job, sampler, pattern, activity, error);
}

static bool old_goes_first(struct pair_run *pair_run)
{
    return pair_run->options->release ? pair_run->pairs % 2 == 0 : sequential_old_goes_first(&pair_run->order);
}

static bool take_pair(struct pair_run *pair_run, bool warmup, struct error *error)
{
    bool old_first = warmup || old_goes_first(pair_run);
    bool ok = take_turn(pair_run, old_first ? OLD : CANDIDATE, warmup, error) &&
              take_turn(pair_run, old_first ? CANDIDATE : OLD, warmup, error);
    pair_run->pairs += !warmup;
    return ok;
}

/* Whether the old build would have answered every request of the candidate's sample in the same way. */
static bool has_identical_inputs(const struct pair_run *pair_run)
{
    const struct sampler *new = pair_run->samplers[CANDIDATE];
    const struct site *old = pair_run->samplers[OLD]->site;
    bool same = !pair_run->options->measure_identical && !is_broken(pair_run) && new->series->resources.count;
    FOR_EACH (resource, new->series->resources)
        same = same && site_would_serve(old, resource);
    FOR_EACH (path, new->missing)
        same = same && site_lacks_file(pair_run->job->arena, old, *path);
    return same;
}

static bool note_identical_inputs(struct pair_run *pair_run)
{
    if (!has_identical_inputs(pair_run))
        return false;
    pair_run->result->pairing = PAIRING_IDENTICAL;
    pair_run->result->baseline = nullptr;
    return true;
}

/* `is_enough` gets whether there is no need for times. */
static bool take_exact_pair(struct pair_run *pair_run, bool *is_enough, struct error *error)
{
    struct job *job = pair_run->job;
    struct sampler **samplers = pair_run->samplers;
    bool is_decided = false;
    if (!plan_exact_pass(job, samplers[CANDIDATE], error))
        return false;
    bool is_identical = note_identical_inputs(pair_run);
    if ((!is_identical && !plan_exact_pass(job, samplers[OLD], error)) ||
        (!is_broken(pair_run) && !plan_confirm_pass(job, pair_run->result, is_identical ? nullptr : samplers[OLD],
                                                    samplers[CANDIDATE], &is_decided, error)))
        return false;
    *is_enough = is_identical || is_broken(pair_run) || pair_run->options->exact_only ||
                 (is_decided && !pair_run->options->always_times && !pair_run->options->release);
    return true;
}

/* A pair that only warms up may have any order. With the candidate first, an identical old build is never loaded. */
static bool take_first_pair(struct pair_run *pair_run, bool only_warms, struct error *error)
{
    bool old_first = !only_warms && old_goes_first(pair_run);
    if ((old_first && !take_turn(pair_run, OLD, false, error)) || !take_turn(pair_run, CANDIDATE, false, error))
        return false;
    if (!note_identical_inputs(pair_run) && !old_first && !take_turn(pair_run, OLD, false, error))
        return false;
    pair_run->pairs++;
    return true;
}

static void forget_samples(struct pair_run *pair_run)
{
    for (int side = OLD; side <= CANDIDATE; side++) {
        pair_run->samplers[side]->series->samples.count = 0;
        pair_run->samplers[side]->series->timeline = nullptr;
    }
    pair_run->pairs = pair_run->order.pairs = 0;
}

static void open_metrics(struct pair_run *pair_run)
{
    const struct scenario *scenario = pair_run->samplers[CANDIDATE]->scenario;
    const struct paired_limits *limits = &pair_run->job->budgets->paired;
    FOR_EACH (metric, pair_run->result->series.samples.items[0].metrics) {
        struct metric_info info = scenario_describe_metric(scenario, metric->name);
        bool gated = paired_limits_gate(limits, metric->name);
        if (scenario->page && metric_is_blocking(metric->name))
            *PUSH(pair_run->job->arena, pair_run->metrics) =
                (struct paired_metric){metric->name, gated, .floor = BLOCKING_FLOOR_MS,
                                       .least_value = BLOCKING_FLOOR_MS, .least_percent = BLOCKING_LIMIT_PERCENT};
        else if (info.kind == METRIC_TIME)
            *PUSH(pair_run->job->arena, pair_run->metrics) =
                (struct paired_metric){metric->name, gated, info.direction == HIGHER_IS_BETTER,
                                       scenario->page && text_equal(info.unit, "ms") ? limits->page_floor_ms : 0};
    }
}

/* Enters the latest pair. A metric that a sample lacks is dropped, and the judge says so. */
static void enter_pair(struct pair_run *pair_run)
{
    struct arena *arena = pair_run->job->arena;
    const struct sample *old = &pair_run->result->baseline->samples.items[pair_run->pairs - 1],
                        *new = &pair_run->result->series.samples.items[pair_run->pairs - 1];
    if (pair_run->pairs == 1)
        open_metrics(pair_run);
    size_t kept = 0;
    FOR_EACH (paired, pair_run->metrics) {
        const struct metric *before = FIND(old->metrics, paired->name), *after = FIND(new->metrics, paired->name);
        if (before && after) {
            *PUSH(arena, paired->old) = fmax(before->value, paired->least_value);
            *PUSH(arena, paired->new) = fmax(after->value, paired->least_value);
        }
        if (paired->old.count)
            pair_run->metrics.items[kept++] = *paired;
    }
    pair_run->metrics.count = kept;
}

/* The release gate's first rule: medians of five runs. Returns whether all are within the limit. */
static bool judge_medians(struct pair_run *pair_run)
{
    bool all_within = true;
    FOR_EACH (paired, pair_run->metrics) {
        double ratio = stats_median(&paired->new) / stats_median(&paired->old);
        double limit = sequential_limit(paired, &pair_run->rule);
        if (paired->gated && 100 * ((paired->higher_is_better ? 1 / ratio : ratio) - 1) <= limit + 1e-9)
            paired->change = (struct change){
                paired->name, NAN, NAN, 100 * (ratio - 1), NAN, NAN, limit, NAN, pair_run->pairs, VERDICT_WITHIN, true};
        else
            all_within &= !paired->gated;
    }
    return all_within;
}

static bool has_enough(struct pair_run *pair_run, double deadline_ms)
{
    const struct paired_options *options = pair_run->options;
    bool capped = pair_run->pairs == SEQUENTIAL_MAX_PAIRS || pair_run->pairs == options->max_pairs;
    if (options->exact_only)
        return capped;
    enter_pair(pair_run);
    if (options->release && pair_run->pairs <= RELEASE_RUNS)
        return pair_run->pairs == RELEASE_RUNS && judge_medians(pair_run);
    /* Time runs out only at the end of a block, so that each build has gone first equally often. */
    capped |= pair_run->pairs % 2 == 0 && clock_now_ms() > deadline_ms;
    return ((capped || sequential_looks_at(pair_run->pairs)) && sequential_look(&pair_run->metrics, &pair_run->rule)) ||
           capped;
}

static struct contest contest_of(const struct pair_run *pair_run)
{
    return (struct contest){pair_run->job,   pair_run->result, {pair_run->samplers[OLD], pair_run->samplers[CANDIDATE]},
                            pair_run->order, pair_run->rule,   pair_run->options->max_seconds};
}

/* `is_enough` gets whether there is no need for loads. */
static bool take_steps_again(struct pair_run *pair_run, bool *is_enough, struct error *error)
{
    if (pair_run->options->release || pair_run->options->exact_only)
        return true;
    struct contest contest = contest_of(pair_run);
    /* Each such step has as large a share of the false alarms as the loads have. */
    contest.rule.scenario_count = pair_run->rule.scenario_count *= 1 + open_pages_count_steps(&contest);
    bool ok = open_pages_measure(&contest, is_enough, error);
    *is_enough |= is_broken(pair_run);
    return ok;
}

static bool take_pairs(struct pair_run *pair_run, struct error *error)
{
    const struct paired_options *options = pair_run->options;
    double deadline_ms = clock_now_ms() + options->max_seconds * 1000;
    int warmups = options->exact_only || options->release ? 0 : pair_run->samplers[OLD]->scenario->settings.warmup_runs;
    bool has_pass = plan_has_exact_pass(pair_run->job, pair_run->samplers[OLD]->scenario), is_enough = false;
    if (!(has_pass ? take_exact_pair(pair_run, &is_enough, error) : take_first_pair(pair_run, warmups > 0, error)))
        return false;
    if (is_enough || is_broken(pair_run) || pair_run->result->pairing == PAIRING_IDENTICAL)
        return true;
    if (warmups)
        forget_samples(pair_run);
    pair_run->rule.work_is_equal =
        has_pass && !options->release &&
        plan_work_is_equal(pair_run->job, pair_run->result, pair_run->samplers[CANDIDATE]->scenario);
    if (!take_steps_again(pair_run, &is_enough, error))
        return false;
    if (is_enough)
        return true;
    if (has_pass)
        deadline_ms = clock_now_ms() + options->max_seconds * 1000;
    while (!pair_run->pairs || !has_enough(pair_run, deadline_ms)) {
        if (!take_pair(pair_run, --warmups > 0, error))
            return false;
        if (is_broken(pair_run))
            return true;
    }
    sequential_conclude(&pair_run->metrics, &pair_run->rule);
    FOR_EACH (paired, pair_run->metrics)
        *PUSH(pair_run->job->arena, pair_run->result->changes) = paired->change;
    return true;
}

/* Whether the old build failed only because it does not have the scenario yet. The release gate also takes a baseline
 * that fails twice out of two for one that cannot run it. */
static bool find_if_new(struct pair_run *pair_run, const struct build *old, bool *is_new, struct error *error)
{
    struct sampler *sampler = pair_run->samplers[OLD];
    const struct sample *failure = series_failure(sampler->series);
    *is_new = false;
    if (!failure ||
        failure != (sampler->series->passes.count ? sampler->series->passes : sampler->series->samples).items)
        return true;
    *is_new = old->own ? !FIND(old->own->scenarios, pair_run->result->id) : sampler->page_is_missing;
    if (*is_new || !pair_run->options->release)
        return true;
    const struct sample *probe =
        job_take(pair_run->job, sampler, (struct sample){.side = SIDE_OLD}, "probing the baseline", error);
    if ((*is_new = probe && !probe->passed))
        report_add(pair_run->job->arena, pair_run->job->report, pair_run->result->id, GATE_RUN, LEVEL_NOT_APPLICABLE,
                   "the baseline cannot run this: %s", sample_first_fault(pair_run->job->arena, probe));
    return probe != nullptr;
}

static bool measure_scenario(struct pair_run *pair_run, const struct build *old, struct error *error)
{
    struct job *job = pair_run->job;
    struct result *result = pair_run->result;
    double start_ms = clock_now_ms();
    bool is_new = false;
    if (!take_pairs(pair_run, error) || !find_if_new(pair_run, old, &is_new, error))
        return false;
    if (is_new) {
        result->pairing = PAIRING_NEW;
        result->baseline = nullptr;
    }
    /* It has only its absolute budgets to meet, and those are for warm samples. */
    if (is_new && !series_failure(&result->series)) {
        forget_samples(pair_run);
        bool is_decided = false;
        if ((result->series.passes.count &&
             !plan_confirm_pass(job, result, nullptr, pair_run->samplers[CANDIDATE], &is_decided, error)) ||
            (!(job->options.quick && result->series.passes.count) &&
             !plan_fixed_samples(job, pair_run->samplers[CANDIDATE], error)))
            return false;
    }
    if (result->baseline)
        plan_let_pass_stand(job->arena, result->baseline);
    bool ok = plan_profiles(job, result, pair_run->samplers[OLD], pair_run->samplers[CANDIDATE], error) &&
              plan_end_scenario(job, pair_run->samplers[CANDIDATE], result, error);
    const struct contest contest = contest_of(pair_run);
    open_pages_note_unmeasured(&contest);
    result->duration_ms = round(clock_now_ms() - start_ms);
    return ok;
}

struct paired_plan {
    const struct build *old;
    const struct paired_options *options;
};

/* `sites` are the candidate's and then the old build's. */
static bool measure(struct job *job, struct site *const sites[], const struct scenario *scenario, struct result *result,
                    const void *subject, struct error *error)
{
    const struct paired_plan *plan = subject;
    struct random seeds = {(uint64_t)plan->options->seed + (uint64_t)(scenario - job->corpus->scenarios.items)};
    result->baseline = NEW(job->arena, struct series);
    result->pairing = PAIRING_PAIRED;
    struct pair_run pair_run = {
        job,
        plan->options,
        result,
        {job_sampler(job, sites[1], scenario, result->baseline), job_sampler(job, sites[0], scenario, &result->series)},
        {{random_next(&seeds)}},
        {job->budgets->paired.percent, (int)job->selected_count}};
    return measure_scenario(&pair_run, plan->old, error);
}

static bool give_up(struct job *job, enum level level, const char *side, const struct build *build, const char *problem)
{
    report_add(job->arena, job->report, nullptr, GATE_RUN, level, "the %s build, %s, cannot be measured: %s", side,
               build->label, problem);
    job->report->baseline = nullptr;
    return true;
}

static bool check_sides_differ(struct arena *arena, const struct scenario *scenario, const struct build *old,
                               const struct build *new, struct error *error)
{
    struct url urls[2];
    bool old_is_url = url_parse(arena, text_or(old->replacement, ""), &urls[OLD]),
         new_is_url = url_parse(arena, text_or(new->replacement, ""), &urls[CANDIDATE]);
    if (!scenario->page)
        return !(old_is_url || new_is_url) ||
               fail(error, ERROR_INPUT, "%s runs a command, which a URL does not have: leave it out with --only",
                    scenario->id);
    if (url_is_web(scenario->page))
        return fail(error, ERROR_INPUT,
                    "the page of %s is a whole URL, which is the same for both builds: make it a path", scenario->id);
    return *scenario->page != '/' || !old_is_url || !new_is_url ||
           !text_equal(urls[OLD].origin, urls[CANDIDATE].origin) ||
           fail(error, ERROR_INPUT,
                "the page of %s begins with a slash, so it is the same for both URLs: leave that out", scenario->id);
}

static bool open_and_measure(struct job *job, struct arena *serving, const struct build *old, const struct build *new,
                             const struct paired_options *options, struct error *error)
{
    const struct server_settings *server = &job->corpus->server;
    if (server->command && !old->replacement && !new->replacement && !strstr(server->url, SERVER_PORT_MARK))
        return fail(error, ERROR_INPUT,
                    "%s: $.server: two builds need two servers at once. Write " SERVER_PORT_MARK
                    " for the port in both command and url.",
                    job->corpus->file);
    if (server->url && !server->command && !(old->replacement && new->replacement))
        return fail(
            error, ERROR_INPUT,
            "%s: $.server: without a command, every revision would be measured on the server that is running now",
            job->corpus->file);
    FOR_EACH (scenario, job->corpus->scenarios)
        if (!check_sides_differ(job->arena, scenario, old, new, error))
            return false;
    struct site *sites[2] = {nullptr, job_site(job, serving, new->corpus, new->replacement, nullptr, error)};
    if (!sites[CANDIDATE])
        return false;
    if (!(sites[OLD] = job_site(job, serving, old->corpus, old->replacement, sites[CANDIDATE], error)))
        return error->kind == ERROR_SUBJECT && give_up(job, LEVEL_NOT_COMPARED, "old", old, error->message);
    const struct paired_plan plan = {old, options};
    return plan_each_scenario(job, &(struct shared_work){{sites[CANDIDATE], sites[OLD]}, measure, &plan}, error);
}

bool plan_paired(struct job *job, const struct build *old, const struct build *new,
                 const struct paired_options *options, struct error *error)
{
    struct report *report = job->report;
    report->label = new->label;
    report->git_commit = text_or(new->commit, report->git_commit);
    report->is_release_gate = options->release;
    report->methodology.seed = options->seed;
    report->methodology.measurement_runs = 0;
    report->baseline = NEW(job->arena, struct baseline);
    *report->baseline =
        (struct baseline){old->label, report->generated_at, old->commit, REPORT_SCHEMA_VERSION, report->corpus};
    if (new->problem || old->problem)
        return new->problem ? give_up(job, LEVEL_FAILURE, "new", new, new->problem)
                            : give_up(job, LEVEL_NOT_COMPARED, "old", old, old->problem);
    struct arena *serving = arena_new();
    bool ok = open_and_measure(job, serving, old, new, options, error);
    arena_free(serving);
    if (report->baseline)
        report->baseline->environment = report->environment;
    return ok;
}
