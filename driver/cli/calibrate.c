#include "plan/calibrate.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/corpus.h"
#include "plan/stored_corpus.h"

constexpr int DEFAULT_RUNS = 3;
constexpr double LEAST_HEADROOM = 0.2;

/* Gives the corpus if there is one, for the name of its budget file. */
static bool read_runs(struct options *options, struct calibration *calibration, const struct corpus **corpus,
                      struct error *error)
{
    struct arena *arena = options->arena;
    const char *path = nullptr;
    FOR_EACH (name, options->arguments) {
        const struct stored *stored = stored_open_current(arena, *name, error);
        if (!stored)
            return false;
        *PUSH(arena, calibration->runs) = stored->report;
        path = stored_local_corpus(arena, stored, options->corpus);
    }
    return !path || (*corpus = corpus_skim(arena, path, error));
}

static bool make_runs(struct options *options, struct calibration *calibration, const struct corpus *corpus,
                      struct error *error)
{
    options->job.progress = console_progress;
    for (int run = options->runs ? options->runs : DEFAULT_RUNS; run; run--) {
        const struct job *job = calibrate_run(options->arena, corpus, &options->job, error);
        if (!job)
            return false;
        *PUSH(options->arena, calibration->runs) = job->report;
    }
    return calibrate_under_load(options->arena, corpus, &options->job, calibration, error);
}

static const char *budgets_path(const struct options *options, const struct corpus *corpus, struct error *error)
{
    if (options->job.budgets || (corpus && corpus->budgets))
        return options->job.budgets ? options->job.budgets : corpus_path(options->arena, corpus, corpus->budgets);
    error_set(error, ERROR_INPUT, "name the file to write: give the corpus a \"budgets\" key, or pass --budgets");
    return nullptr;
}

static enum exit_code calibrate(struct options *options)
{
    struct error error;
    struct calibration calibration = {.least_headroom = LEAST_HEADROOM};
    const struct corpus *corpus = nullptr;
    bool stored = options->arguments.count;
    if (stored ? !read_runs(options, &calibration, &corpus, &error)
               : !(corpus = corpus_open(options->arena, text_or(options->corpus, DEFAULT_CORPUS), &error)))
        return console_error(&error);
    const char *path = budgets_path(options, corpus, &error);
    string_list changes = {};
    if (!path || (!stored && !make_runs(options, &calibration, corpus, &error)) ||
        !calibrate_file(options->arena, &calibration, path, &changes, &error))
        return console_error(&error);
    FOR_EACH (change, changes)
        console_say("%s", *change);
    console_say("%s: %zu bound%s changed, from %zu run%s", path, changes.count, text_plural(changes.count),
                calibration.runs.count, text_plural(calibration.runs.count));
    return EXIT_PASS;
}

const struct command calibrate_command = {
    "calibrate",
    "[ARTIFACT...]",
    "write budgets from measured noise",
    "Runs the corpus three times and once more under load, or reads stored artifacts of one runner class. It changes\n"
    "only the bounds that are missing or far from what was measured.",
    0,
    SIZE_MAX,
    "corpus budgets runs only tag samples warmups timeout allow-host " BROWSER_OPTIONS,
    calibrate,
};
