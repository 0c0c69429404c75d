#include "plan/paired.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/url.h"
#include "plan/fixed.h"
#include "stats/describe.h"
#include "stats/sequential.h"

enum : int { OLD, CANDIDATE };
constexpr int RELEASE_RUNS = 5;

/* One scenario's turns. */
struct bout {
    struct job *job;
    const struct paired_options *options;
    struct result *result;
    struct sampler *samplers[2];
    struct turn_order order;
    struct sequential_rule rule;
    contest_list contests;
    int pairs;
};

static bool is_broken(const struct bout *bout)
{
    return series_failure(bout->samplers[OLD]->series) || series_failure(bout->samplers[CANDIDATE]->series);
}

static bool take_turn(struct bout *bout, int side, bool warmup, struct error *error)
{
    struct job *job = bout->job;
    struct sampler *sampler = bout->samplers[side];
    const char *activity =
        warmup ? "warm-up" : arena_printf(job->arena, "pair %d, %s", bout->pairs + 1, side == OLD ? "old" : "new");
    struct sample pattern = {.warmup = true, .side = side == OLD ? SIDE_OLD : SIDE_NEW};
    if (bout->options->release) {
        rig_discard_browser(job->rig);
        for (int run = 0; run < sampler->scenario->settings.warmup_runs && !series_failure(sampler->series); run++)
            if (!job_take(job, sampler, pattern, activity, error))
                return false;
    }
    pattern.warmup = warmup;
    pattern.pair = warmup ? 0 : bout->pairs + 1;
    return series_failure(sampler->series) || job_take(job, sampler, pattern, activity, error);
}

static bool old_goes_first(struct bout *bout)
{
    return bout->options->release ? bout->pairs % 2 == 0 : sequential_old_goes_first(&bout->order);
}

static bool take_pair(struct bout *bout, bool warmup, struct error *error)
{
    bool old_first = warmup || old_goes_first(bout);
    bool ok = take_turn(bout, old_first ? OLD : CANDIDATE, warmup, error) &&
              take_turn(bout, old_first ? CANDIDATE : OLD, warmup, error);
    bout->pairs += !warmup;
    return ok;
}

/* Whether the old build would have answered every request of the candidate's sample in the same way. */
static bool has_identical_inputs(const struct bout *bout)
{
    const struct sampler *new = bout->samplers[CANDIDATE];
    const struct site *old = bout->samplers[OLD]->site;
    bool same = !bout->options->measure_identical && !is_broken(bout) && new->series->resources.count;
    FOR_EACH (resource, new->series->resources)
        same = same && site_would_serve(old, resource);
    FOR_EACH (path, new->missing)
        same = same && site_lacks_file(bout->job->arena, old, *path);
    return same;
}

/* A pair that only warms up may have any order. With the candidate first, an identical old build is never loaded. */
static bool take_first_pair(struct bout *bout, bool only_warms, struct error *error)
{
    bool old_first = !only_warms && old_goes_first(bout);
    if ((old_first && !take_turn(bout, OLD, false, error)) || !take_turn(bout, CANDIDATE, false, error))
        return false;
    if (has_identical_inputs(bout)) {
        bout->result->pairing = PAIRING_IDENTICAL;
        bout->result->baseline = nullptr;
    } else if (!old_first && !take_turn(bout, OLD, false, error)) {
        return false;
    }
    bout->pairs++;
    return true;
}

static void forget_samples(struct bout *bout)
{
    for (int side = OLD; side <= CANDIDATE; side++) {
        bout->samplers[side]->series->samples.count = 0;
        bout->samplers[side]->series->timeline = nullptr;
    }
    bout->pairs = bout->order.pairs = 0;
}

static void open_contests(struct bout *bout)
{
    const struct scenario *scenario = bout->samplers[CANDIDATE]->scenario;
    const struct paired_limits *limits = &bout->job->budgets->paired;
    FOR_EACH (metric, bout->result->series.samples.items[0].metrics) {
        struct metric_info info = scenario_describe_metric(scenario, metric->name);
        bool gated =
            limits->metrics.count ? text_is_globbed(metric->name, &limits->metrics) : metric_is_headline(metric->name);
        if (info.kind == METRIC_TIME)
            *PUSH(bout->job->arena, bout->contests) =
                (struct contest){metric->name, gated, info.direction == HIGHER_IS_BETTER,
                                 scenario->page && text_equal(info.unit, "ms") ? limits->page_floor_ms : 0};
    }
}

/* Enters the latest pair. A metric that a sample lacks leaves the contest, and the gates say so. */
static void enter_pair(struct bout *bout)
{
    struct arena *arena = bout->job->arena;
    const struct sample *old = &bout->result->baseline->samples.items[bout->pairs - 1],
                        *new = &bout->result->series.samples.items[bout->pairs - 1];
    if (bout->pairs == 1)
        open_contests(bout);
    size_t kept = 0;
    FOR_EACH (contest, bout->contests) {
        const struct metric *before = FIND(old->metrics, contest->name), *after = FIND(new->metrics, contest->name);
        if (before && after) {
            *PUSH(arena, contest->old) = before->value;
            *PUSH(arena, contest->new) = after->value;
        }
        if (contest->old.count)
            bout->contests.items[kept++] = *contest;
    }
    bout->contests.count = kept;
}

/* The release gate's first rule: medians of five runs. Returns whether all are within the limit. */
static bool judge_medians(struct bout *bout)
{
    bool all_within = true;
    FOR_EACH (contest, bout->contests) {
        double ratio = stats_median(&contest->new) / stats_median(&contest->old);
        double limit = sequential_limit(contest, &bout->rule);
        if (contest->gated && 100 * ((contest->higher_is_better ? 1 / ratio : ratio) - 1) <= limit + 1e-9)
            contest->change = (struct change){contest->name, NAN, NAN,         100 * (ratio - 1), NAN, NAN,
                                              limit,         NAN, bout->pairs, VERDICT_WITHIN,    true};
        else
            all_within &= !contest->gated;
    }
    return all_within;
}

static bool has_enough(struct bout *bout, double deadline_ms)
{
    const struct paired_options *options = bout->options;
    bool capped = bout->pairs == SEQUENTIAL_MAX_PAIRS || bout->pairs == options->max_pairs;
    if (options->exact_only)
        return capped;
    enter_pair(bout);
    if (options->release && bout->pairs <= RELEASE_RUNS)
        return bout->pairs == RELEASE_RUNS && judge_medians(bout);
    /* Time runs out only at the end of a block, so that each build has gone first equally often. */
    capped |= bout->pairs % 2 == 0 && clock_now_ms() > deadline_ms;
    return ((capped || sequential_looks_at(bout->pairs)) && sequential_look(&bout->contests, &bout->rule)) || capped;
}

static bool take_pairs(struct bout *bout, struct error *error)
{
    const struct paired_options *options = bout->options;
    double deadline_ms = clock_now_ms() + options->max_seconds * 1000;
    int warmups = options->exact_only || options->release ? 0 : bout->samplers[OLD]->scenario->settings.warmup_runs;
    if (!take_first_pair(bout, warmups > 0, error))
        return false;
    if (is_broken(bout) || bout->result->pairing == PAIRING_IDENTICAL)
        return true;
    if (warmups)
        forget_samples(bout);
    while (!bout->pairs || !has_enough(bout, deadline_ms)) {
        if (!take_pair(bout, --warmups > 0, error))
            return false;
        if (is_broken(bout))
            return true;
    }
    sequential_conclude(&bout->contests, &bout->rule);
    FOR_EACH (contest, bout->contests)
        *PUSH(bout->job->arena, bout->result->changes) = contest->change;
    return true;
}

/* Whether the old build failed only because it does not have the scenario yet. The release gate also takes a baseline
 * that fails twice out of two for one that cannot run it. */
static bool find_if_new(struct bout *bout, const struct build *old, bool *is_new, struct error *error)
{
    struct sampler *sampler = bout->samplers[OLD];
    const struct sample *failure = series_failure(sampler->series);
    *is_new = false;
    if (!failure || failure != sampler->series->samples.items)
        return true;
    *is_new = old->own ? !FIND(old->own->scenarios, bout->result->id) : sampler->page_is_missing;
    if (*is_new || !bout->options->release)
        return true;
    const struct sample *probe =
        job_take(bout->job, sampler, (struct sample){.side = SIDE_OLD}, "probing the baseline", error);
    if ((*is_new = probe && !probe->passed))
        report_add(bout->job->arena, bout->job->report, bout->result->id, "run", LEVEL_NOT_APPLICABLE,
                   "the baseline cannot run this: %s", sample_first_fault(bout->job->arena, probe));
    return probe != nullptr;
}

static bool measure_scenario(struct bout *bout, const struct build *old, struct error *error)
{
    struct job *job = bout->job;
    struct result *result = bout->result;
    double start_ms = clock_now_ms();
    bool is_new = false;
    if (!take_pairs(bout, error) || !find_if_new(bout, old, &is_new, error))
        return false;
    if (is_new) {
        result->pairing = PAIRING_NEW;
        result->baseline = nullptr;
    }
    /* It has only its absolute budgets to meet, and those are for warm samples. */
    if (is_new && !series_failure(&result->series)) {
        forget_samples(bout);
        if (!plan_fixed_samples(job, bout->samplers[CANDIDATE], error))
            return false;
    }
    bool compares_pixels = result->pairing == PAIRING_PAIRED && !is_broken(bout);
    bool ok = (!compares_pixels || plan_untimed_passes(job, bout->samplers[OLD], result, error)) &&
              plan_untimed_passes(job, bout->samplers[CANDIDATE], result, error) &&
              job_check_snapshots(job, bout->samplers[CANDIDATE]->site, result, error);
    result->duration_ms = round(clock_now_ms() - start_ms);
    return ok;
}

static bool measure_all(struct job *job, struct site *sites[2], const struct build *old,
                        const struct paired_options *options, struct error *error)
{
    struct random seeds = {(uint64_t)options->seed};
    FOR_EACH (scenario, job->corpus->scenarios) {
        struct result *result = job_result(job, scenario);
        result->baseline = NEW(job->arena, struct series);
        result->pairing = PAIRING_PAIRED;
        struct bout bout = {job,
                            options,
                            result,
                            {job_sampler(job, sites[OLD], scenario, result->baseline),
                             job_sampler(job, sites[CANDIDATE], scenario, &result->series)},
                            {{random_next(&seeds)}},
                            {job->budgets->paired.percent, (int)job->selected_count}};
        if (!measure_scenario(&bout, old, error))
            return false;
    }
    return true;
}

static bool give_up(struct job *job, enum level level, const char *side, const struct build *build, const char *problem)
{
    report_add(job->arena, job->report, nullptr, "run", level, "the %s build, %s, cannot be measured: %s", side,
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
    return measure_all(job, sites, old, options, error);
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
