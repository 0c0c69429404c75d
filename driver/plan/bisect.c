#include "plan/bisect.h"

#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/git.h"
#include "base/path.h"
#include "base/text.h"
#include "model/work_count.h"

const char *const signal_names[] = {"any", "errors", "pixels", "counts", "time", nullptr};

constexpr int CONFIRMING_PAIRS = 2;
constexpr double LEAST_SCRIPT_WORK_PERCENT = 10;
enum reading : int { READING_UNKNOWN, READING_GOOD, READING_BAD, READING_SKIPPED };

struct signal {
    enum signal_kind kind;
    const char *scenario_id, *metric;
    double percent; /* of a time: how much worse the bad end is */
};

struct revision {
    const char *commit;
    enum reading reading;
    struct arena *arena; /* of its build, while that is needed */
    const struct build *build;
};

struct search {
    struct arena *arena;
    const struct corpus *corpus;
    const struct bisect_options *options;
    const char *scratch_output;
    LIST(struct revision) revisions; /* the good end first */
    struct signal signal;
    struct error *error;
};

static void release(void *subject)
{
    struct revision *revision = subject;
    arena_free(revision->arena);
    revision->arena = nullptr;
    revision->build = nullptr;
}

static const struct build *build_of(struct search *search, struct revision *revision)
{
    if (!revision->build) {
        revision->arena = arena_new();
        revision->build =
            build_open(revision->arena, search->corpus,
                       (struct pair){arena_strndup(search->arena, revision->commit, 12), revision->commit},
                       search->options->build_command, search->options->job.progress, search->error);
    }
    return revision->build;
}

/* A finished job in `arena`. With 0 pairs, times are judged too. */
static struct job *measure(struct search *search, struct arena *arena, struct revision *old, struct revision *new,
                           int pairs, const char *output)
{
    struct job_options options = search->options->job;
    struct paired_options paired = search->options->paired;
    options.output = output;
    if (search->signal.kind)
        options.only = (string_list){&search->signal.scenario_id, 1};
    paired.exact_only = pairs > 0;
    paired.always_times = !pairs;
    paired.max_pairs = pairs ? pairs : paired.max_pairs;
    struct job *job = job_open(arena, search->corpus, &options, search->error);
    if (!job || !build_of(search, old) || !build_of(search, new))
        return nullptr;
    /* Half way between the ends, each commit is easiest to place. */
    if (search->signal.kind == SIGNAL_TIME)
        job->budgets->paired = (struct paired_limits){search->signal.percent / 2, 0, {&search->signal.metric, 1}};
    return plan_paired(job, old->build, new->build, &paired, search->error) && job_finish(job, nullptr, search->error)
               ? job
               : nullptr;
}

static double worse_percent(const struct result *result, const struct change *change)
{
    const struct summary *summary = FIND(result->series.summary, change->name);
    return summary && summary->info.direction == HIGHER_IS_BETTER ? 100 * (100 / (100 + change->percent) - 1)
                                                                  : change->percent;
}

static bool count_moved(const struct result *result, const struct change *change, const struct signal *signal)
{
    const struct summary *old = FIND(result->baseline->summary, change->name),
                         *new = FIND(result->series.summary, change->name);
    /* Nearly every commit changes the bytes loaded, and the work of the scripts a little. */
    if (old && new && new->source == FROM_EXACT_PASS && text_matches(change->name, "scriptWork"))
        return fabs(change->percent) > fmax(LEAST_SCRIPT_WORK_PERCENT, fabs(signal->percent) / 2) &&
               fabs(change->new - change->old) >= work_count_find(change->name)->least_warning;
    return old && new && new->info.kind == METRIC_COUNT && !text_ends_with(change->name, "transferBytes") &&
           old->min == old->max && new->min == new->max && old->median != new->median;
}

/* Whether the result shows the signal. If that names no metric, it gets the first that shows it. */
static bool shows(const struct result *result, struct signal *signal)
{
    if (signal->kind == SIGNAL_ERRORS)
        return !result->series.passed;
    FOR_EACH (check, result->pixel_checks)
        if (signal->kind == SIGNAL_PIXELS && check->against == AGAINST_BASELINE &&
            (check->outcome == PIXELS_DIFFERENT || check->outcome == PIXELS_APPROVED))
            return true;
    FOR_EACH (change, result->changes) {
        bool followed = text_equal(signal->metric, change->name);
        bool slower = change->gated &&
                      (change->verdict == VERDICT_SLOWER || (followed && change->verdict == VERDICT_UNSURE &&
                                                             worse_percent(result, change) > change->limit_percent));
        if ((signal->metric && !followed) ||
            !(signal->kind == SIGNAL_TIME ? slower
                                          : signal->kind == SIGNAL_COUNTS && count_moved(result, change, signal)))
            continue;
        if (!followed)
            *signal = (struct signal){signal->kind, signal->scenario_id, change->name, worse_percent(result, change)};
        return true;
    }
    return false;
}

static void choose_signal(struct search *search, const struct report *report, enum signal_kind first,
                          enum signal_kind last)
{
    for (enum signal_kind kind = first; kind <= last && !search->signal.kind; kind++) {
        FOR_EACH (result, report->results) {
            struct signal signal = {kind, result->id};
            if (search->signal.kind || !result->baseline || !result->baseline->passed || !shows(result, &signal))
                continue;
            signal.metric = arena_strdup(search->arena, signal.metric);
            search->signal = signal;
        }
    }
}

static bool find_signal(struct search *search, struct revision *good, struct revision *bad)
{
    enum signal_kind wanted = search->options->signal;
    for (int pairs = wanted == SIGNAL_TIME ? 0 : CONFIRMING_PAIRS;; pairs = 0) {
        struct arena *scratch = arena_new();
        const struct job *job = measure(search, scratch, good, bad, pairs, search->scratch_output);
        if (job)
            choose_signal(search, job->report,
                          !pairs   ? SIGNAL_TIME
                          : wanted ? wanted
                                   : SIGNAL_ERRORS,
                          !pairs   ? SIGNAL_TIME
                          : wanted ? wanted
                                   : SIGNAL_COUNTS);
        arena_free(scratch);
        if (!job || search->signal.kind || wanted || !pairs)
            return job != nullptr;
    }
}

static bool read_once(struct search *search, struct revision *revision)
{
    struct arena *scratch = arena_new();
    const struct job *job = measure(search, scratch, search->revisions.items, revision,
                                    search->signal.kind != SIGNAL_TIME, search->scratch_output);
    const struct result *result = job && job->report->results.count ? job->report->results.items : nullptr;
    if (result && result->pairing == PAIRING_IDENTICAL)
        revision->reading = READING_GOOD;
    else if (!result || !result->baseline || !result->baseline->passed ||
             (!result->series.passed && search->signal.kind != SIGNAL_ERRORS))
        revision->reading = READING_SKIPPED;
    else
        revision->reading = shows(result, &search->signal) ? READING_BAD : READING_GOOD;
    arena_free(scratch);
    return job != nullptr;
}

static bool read_revision(struct search *search, struct revision *revision)
{
    static const char *const news[] = {
        [READING_GOOD] = "good\n", [READING_BAD] = "bad\n", [READING_SKIPPED] = "skipped: it does not build or load\n"};
    if (!read_once(search, revision) ||
        (revision->reading == READING_BAD && search->signal.kind != SIGNAL_TIME && !read_once(search, revision)))
        return false;
    search->options->job.progress(revision->build->label, news[revision->reading]);
    return true;
}

/* The untried revision nearest to the middle, or null. */
static struct revision *next_between(struct revision *low, struct revision *high)
{
    struct revision *middle = low + (high - low) / 2, *nearest = nullptr;
    for (struct revision *revision = low + 1; revision < high; revision++)
        if (!revision->reading && (!nearest || labs(revision - middle) < labs(nearest - middle)))
            nearest = revision;
    return nearest;
}

static bool narrow(struct search *search, struct revision **low, struct revision **high)
{
    for (struct revision *next; (next = next_between(*low, *high));) {
        if (!read_revision(search, next))
            return false;
        struct revision **end = next->reading == READING_GOOD ? low : next->reading == READING_BAD ? high : nullptr;
        struct revision *finished = end ? *end : next;
        if (finished != search->revisions.items)
            release(finished);
        if (end)
            *end = next;
    }
    return true;
}

static bool list_revisions(struct search *search)
{
    struct arena *arena = search->arena;
    const struct bisect_options *options = search->options;
    const char *good = build_resolve(arena, options->good, search->error),
               *bad = good ? build_resolve(arena, options->bad, search->error) : nullptr;
    const char *between = bad ? git(arena, ".", search->error, "rev-list", "--reverse", "--first-parent",
                                    arena_printf(arena, "%s..%s", good, bad), nullptr)
                              : nullptr;
    if (!between)
        return false;
    if (!*between || !git_is_ancestor(arena, good, bad))
        return fail(search->error, ERROR_INPUT, "%s is not an ancestor of %s%s", options->good, options->bad,
                    git_is_shallow(arena) ? ". " GIT_SHALLOW_REMEDY : "");
    string_list commits = text_split(arena, arena_printf(arena, "%s\n%s", good, between), "\n");
    FOR_EACH (commit, commits)
        PUSH(arena, search->revisions)->commit = *commit;
    FOR_EACH (revision, search->revisions)
        arena_defer(arena, release, revision);
    return search->revisions.items != nullptr;
}

bool plan_bisect(struct arena *arena, const struct corpus *corpus, const struct bisect_options *options,
                 struct bisection *bisection, struct error *error)
{
    struct search search = {arena, corpus, options, folder_scratch(arena, error), .error = error};
    if (!search.scratch_output || !list_revisions(&search))
        return false;
    search.scratch_output = path_join(arena, search.scratch_output, "artifact");
    struct revision *low = search.revisions.items, *high = low + search.revisions.count - 1;
    if (!find_signal(&search, low, high) || (search.signal.kind && !narrow(&search, &low, &high)))
        return false;
    *bisection = (struct bisection){};
    if (search.signal.kind)
        bisection->signal =
            arena_printf(arena, "%s of %s",
                         text_or(search.signal.metric, arena_printf(arena, "the %s", signal_names[search.signal.kind])),
                         search.signal.scenario_id);
    for (const struct revision *revision = low + 1; search.signal.kind && revision <= high; revision++)
        *PUSH(arena, bisection->suspects) = revision->commit;
    return (bisection->explanation =
                measure(&search, arena, low, high, search.signal.kind == SIGNAL_TIME ? 0 : CONFIRMING_PAIRS,
                        options->job.output));
}
