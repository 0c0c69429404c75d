#include "ci/score/run.h"

#include <math.h>
#include <string.h>

#include "artifact/artifact.h"
#include "artifact/outline.h"
#include "base/file.h"
#include "base/git.h"
#include "base/path.h"
#include "base/text.h"
#include "ci/score/collector.h"
#include "ci/score/input.h"
#include "ci/score/junit.h"
#include "ci/score/lcov.h"
#include "ci/score/rules.h"
#include "ci/score/tap.h"
#include "config/corpus.h"
#include "plan/fixed.h"

#define SUITES_FOLDER "suites"
#define BENCHMARKS_FOLDER "benchmarks"

struct scorer {
    struct arena *arena;
    const struct score_plan *plan;
    const struct score *baseline;
    const struct job_options *options;
    struct score *score;
    const char *subject; /* what is being run */
    struct error *error;
};

static void begin(struct scorer *scorer, const char *subject)
{
    scorer->options->progress(scorer->subject = subject, "running\n");
}

/* `samples` is -1 for the corpus's own. */
static const struct report *run_corpus(struct scorer *scorer, const char *kind, const struct selection *selection,
                                       int samples)
{
    struct arena *arena = scorer->arena;
    struct job_options options = *scorer->options;
    options.output = arena_printf(arena, "%s/%s/%s", options.output, kind, scorer->subject);
    options.only = selection->only;
    options.samples = samples;
    const struct corpus *corpus =
        corpus_open(arena, path_join(arena, scorer->plan->folder, selection->corpus), scorer->error);
    struct job *job = corpus ? job_open(arena, corpus, &options, scorer->error) : nullptr;
    return job && plan_fixed(job, scorer->error) && job_finish(job, nullptr, scorer->error) ? job->report : nullptr;
}

static bool read_scenarios(struct scorer *scorer, const struct suite *suite, test_records *records)
{
    const struct report *report = run_corpus(scorer, SUITES_FOLDER, &suite->selection, -1);
    if (!report)
        return false;
    struct outline outline = outline_of(scorer->arena, report);
    FOR_EACH (chapter, outline.chapters)
        *PUSH(scorer->arena, *records) = (struct test_record){chapter->result->id, chapter->result->evidence.status};
    FOR_EACH (item, outline.general)
        if ((*item)->level == LEVEL_FAILURE)
            return fail(scorer->error, ERROR_SUBJECT, "%s", (*item)->message);
    return true;
}

/* Runners report a file that did not load, or that has no test, as a test of that name. Gives the file, or null. */
static const char *script_named_by(const char *test)
{
    static const char *const endings[] = {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", nullptr};
    for (const char *inner; (inner = strstr(test, " > "));)
        test = inner + strlen(" > ");
    return text_index(endings, strrchr(test, '.')) >= 0 && (*test == '/' || !strchr(test, ' ')) ? test : nullptr;
}

/* mocha reports a hook that threw as one failed test, and leaves out the tests that it kept from running. */
static bool check_hooks(const test_records *records, struct error *error)
{
    static const char *const marks[] = {"\"before all\" hook", "\"before each\" hook", "\"after each\" hook",
                                        "\"after all\" hook", "Uncaught error outside test suite"};
    FOR_EACH (record, *records)
        for (size_t i = 0; record->status == STATUS_FAILED && i < COUNT_OF(marks); i++)
            if (strstr(record->name, marks[i]))
                return fail(error, ERROR_SUBJECT, "%s failed outside the tests, so some of them may not have run",
                            record->name);
    return true;
}

static bool read_tests(struct scorer *scorer, const struct suite *suite, test_records *records)
{
    struct arena *arena = scorer->arena;
    struct error *error = scorer->error;
    struct collected run;
    if (!collector_run(arena, &suite->collector, scorer->plan->folder, &run, error))
        return false;
    bool whole = suite->format == RECORDS_TAP ? tap_read(arena, run.name, (char *)run.record.data, records, error)
                                              : junit_read(arena, run.name, run.record, records, error);
    if (!check_hooks(records, error))
        return false;
    if (!whole)
        return fail(error, ERROR_SUBJECT, "%s\n%s", error->message, text_or(run.failure, ""));
    bool any_failed = false;
    FOR_EACH (record, *records) {
        const char *script = script_named_by(record->name);
        any_failed |= record->status == STATUS_FAILED;
        if (script && record->status == STATUS_FAILED)
            return fail(error, ERROR_SUBJECT, GROUP_FAILED, script);
        if (script && path_is_file(path_join(arena, scorer->plan->folder, script)))
            record->status = STATUS_SKIPPED;
    }
    return !run.failure || (any_failed && !run.killed) ||
           fail(error, ERROR_SUBJECT, "%s%s", any_failed ? "" : "it reports no failed test, but ", run.failure);
}

static bool measure_behavior(struct scorer *scorer)
{
    struct behavioral *behavioral = score_new_behavioral(scorer->arena, scorer->plan->confidence);
    FOR_EACH (suite, scorer->plan->suites) {
        test_records records = {};
        begin(scorer, suite->id);
        if (!(suite->selection.corpus ? read_scenarios : read_tests)(scorer, suite, &records) ||
            !score_count_tests(scorer->arena, behavioral, suite, &records, scorer->error))
            return false;
    }
    score_behavioral(scorer->arena, scorer->score, behavioral);
    return true;
}

/* What a value in the metric's unit is multiplied by; NAN if it is not of the target's kind. */
static double unit_factor(const char *unit, enum score_unit wanted)
{
    static const struct {
        const char *unit;
        enum score_unit as;
        double factor;
    } units[] = {{"ms", UNIT_MS, 1},       {"s", UNIT_MS, 1e3},      {"µs", UNIT_MS, 1e-3},
                 {"ns", UNIT_MS, 1e-6},    {"/s", UNIT_OPS, 1},      {"fps", UNIT_OPS, 1},
                 {"ops/sec", UNIT_OPS, 1}, {"bytes", UNIT_MB, 1e-6}, {"MB", UNIT_MB, 1}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (text_equal(units[i].unit, unit) && units[i].as == wanted)
            return units[i].factor;
    return NAN;
}

struct measured {
    const char *name; /* /BENCHMARK/SCENARIO/METRIC */
    const struct summary *summary;
};
typedef LIST(struct measured) measured_list;

static bool find_metric(struct scorer *scorer, const measured_list *metrics, struct target_score *scored)
{
    const struct score_target *target = &scored->target;
    const char *ending = arena_printf(scorer->arena, "/%s", target->name);
    string_list all = {}, matches = {};
    FOR_EACH (metric, *metrics) {
        const struct summary *summary = metric->summary;
        double factor = unit_factor(summary->info.unit, target->unit);
        if (!isnan(factor))
            *PUSH(scorer->arena, all) = metric->name + 1;
        if (isnan(factor) || !text_ends_with(metric->name, ending))
            continue;
        *PUSH(scorer->arena, matches) = metric->name + 1;
        *scored = (struct target_score){*target, summary->count, summary->mean * factor,
                                        round(summary->variation * 1e6) / 1e4, .metric = metric->name + 1};
    }
    if (matches.count != 1)
        return fail(scorer->error, ERROR_INPUT,
                    "%s: $.targets: \"%s\" must name exactly one metric in %s, and names %zu. There are: %s",
                    scorer->plan->file, target->name, score_unit_names[target->unit], matches.count,
                    text_clean(scorer->arena, text_join(scorer->arena, matches.count ? &matches : &all, ", "), 1000));
    scorer->subject = target->name;
    if (scored->mean < 0 || (scored->mean == 0 && target->unit != UNIT_MB))
        return fail(scorer->error, ERROR_SUBJECT, "a mean of %g %s is no measurement", scored->mean,
                    score_unit_names[target->unit]);
    return scored->samples >= LEAST_SAMPLES ||
           fail(scorer->error, ERROR_SUBJECT, "it has %d samples, and needs at least %d", scored->samples,
                LEAST_SAMPLES);
}

static bool measure_performance(struct scorer *scorer)
{
    struct arena *arena = scorer->arena;
    measured_list metrics = {};
    FOR_EACH (benchmark, scorer->plan->benchmarks) {
        begin(scorer, benchmark->id);
        const struct report *report = run_corpus(scorer, BENCHMARKS_FOLDER, &benchmark->selection, benchmark->samples);
        if (!report)
            return false;
        FOR_EACH (result, report->results) {
            if (!result->series.passed)
                return fail(scorer->error, ERROR_SUBJECT, "%s failed: %s", result->id,
                            sample_first_fault(arena, series_failure(&result->series)));
            FOR_EACH (summary, result->series.summary)
                *PUSH(arena, metrics) = (struct measured){
                    arena_printf(arena, "/%s/%s/%s", benchmark->id, result->id, summary->name), summary};
        }
    }
    struct performance *performance = NEW(arena, struct performance);
    FOR_EACH (target, scorer->plan->targets) {
        struct target_score *scored = PUSH(arena, performance->targets);
        scored->target = *target;
        if (!find_metric(scorer, &metrics, scored))
            return false;
    }
    score_performance(arena, scorer->score, performance, scorer->baseline);
    return true;
}

static bool collect(struct scorer *scorer, const char *subject, const struct collector *collector,
                    struct collected *run)
{
    begin(scorer, subject);
    return collector_run(scorer->arena, collector, scorer->plan->folder, run, scorer->error) &&
           (!run->failure || fail(scorer->error, ERROR_SUBJECT, "%s", run->failure));
}

static bool add_facts(struct scorer *scorer, const struct collected *run, struct code_facts *all)
{
    struct arena *arena = scorer->arena;
    struct code_facts facts = {};
    const cJSON *json = json_parse(arena, run->name, (char *)run->record.data, run->record.length, scorer->error);
    if (!json || !shape_read(&(struct reader){arena, run->name, scorer->error}, &code_facts_shape, json, &facts))
        return fail(scorer->error, ERROR_SUBJECT, "%s", scorer->error->message);
    FOR_EACH (function, facts.functions)
        *PUSH(arena, all->functions) = *function;
    FOR_EACH (file, facts.files)
        *PUSH(arena, all->files) = *file;
    return true;
}

static bool measure_quality(struct scorer *scorer)
{
    const struct quality_plan *plan = scorer->plan->quality;
    struct coverage coverage = {};
    struct code_facts facts = {};
    struct collected run;
    FOR_EACH (collector, plan->coverage)
        if (!collect(scorer, "coverage", collector, &run) ||
            !lcov_read(scorer->arena, run.name, (char *)run.record.data, &coverage, scorer->error))
            return false;
    FOR_EACH (collector, plan->code)
        if (!collect(scorer, "code", collector, &run) || !add_facts(scorer, &run, &facts))
            return false;
    score_quality(scorer->arena, scorer->score, &facts, 100.0 * (double)coverage.covered / (double)coverage.lines,
                  plan->provenance);
    return true;
}

/* The run may stop before it reaches a suite or a benchmark, whose earlier artifact would then pass for this run's. */
static bool withdraw_artifacts(struct arena *arena, const char *folder, struct error *error)
{
    string_list names = folder_list(arena, folder);
    FOR_EACH (name, names)
        if (!artifact_withdraw(arena, path_join(arena, folder, *name), error))
            return false;
    return true;
}

struct score *plan_score(struct arena *arena, const struct score_plan *plan, const struct score *baseline,
                         const struct job_options *options, struct error *error)
{
    /* Coverage is collected right after the suites, so that the benchmarks add nothing to it. */
    static bool (*const parts[])(struct scorer *) = {measure_behavior, measure_quality, measure_performance};
    struct score *score = NEW(arena, struct score);
    *score = (struct score){checklist_new(arena, "score"), NAN, plan->id, plan->sha256, git_head(arena, plan->folder)};
    struct scorer scorer = {arena, plan, baseline, options, score, .error = error};
    if (!withdraw_artifacts(arena, path_join(arena, options->output, SUITES_FOLDER), error) ||
        !withdraw_artifacts(arena, path_join(arena, options->output, BENCHMARKS_FOLDER), error))
        return nullptr;
    if (!plan->benchmarks.count) {
        checklist_add(arena, &score->checklist, "performance", STATUS_SKIPPED,
                      "the plan has no benchmark, so nothing was run or scored");
        return score;
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i](&scorer))
            continue;
        if (error->kind != ERROR_SUBJECT)
            return nullptr;
        checklist_add(arena, &score->checklist, scorer.subject, STATUS_FAILED, "%s",
                      redact_text(arena, nullptr, text_clean(arena, error->message, sizeof error->message)));
    }
    score_conclude(arena, score, baseline);
    return score;
}
