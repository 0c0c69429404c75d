#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/corpus.h"
#include "plan/fixed.h"
#include "plan/watch.h"

static struct job *open_job(struct options *options, const char *target, struct error *error)
{
    if (options->baseline && !(options->job.stored_baseline = stored_open(options->arena, options->baseline, error)))
        return nullptr;
    struct corpus *corpus = corpus_open(options->arena, target, error);
    return corpus ? job_open(options->arena, corpus, &options->job, error) : nullptr;
}

static void finish_round(struct job *job)
{
    console_finish_job(job, true, nullptr);
}

static void complain(const struct error *error)
{
    console_error(error);
}

static void say_waiting(void)
{
    console_say("Watching for changes. Press Ctrl-C to stop.");
    fflush(stdout);
}

static enum exit_code watch(struct options *options, const char *target)
{
    struct error error = {
        ERROR_INPUT, "--watch compares each run with the one before, so it does not go with --baseline or --shard"};
    if (!options->baseline && !options->job.shard.count)
        plan_watch(options->arena, target, &options->job, &(struct watch_listener){finish_round, complain, say_waiting},
                   &error);
    return error.kind == ERROR_INTERRUPTED ? EXIT_PASS : console_error(&error);
}

static enum exit_code run(struct options *options)
{
    struct error error = {ERROR_INPUT, "there is no " DEFAULT_CORPUS " here. Name a corpus, an HTML file, a folder or "
                                       "a URL, or write a corpus with `framegate init`."};
    if (!options->arguments.count && !path_is_file(DEFAULT_CORPUS))
        return console_error(&error);
    const char *target = options->arguments.count ? options->arguments.items[0] : DEFAULT_CORPUS;
    options->job.output = text_or(options->job.output, DEFAULT_OUTPUT);
    options->job.progress = console_progress;
    if (options->watch)
        return watch(options, target);
    struct job *job = open_job(options, target, &error);
    return job ? console_finish_job(job, plan_fixed(job, &error), &error) : console_error(&error);
}

const struct command run_command = {
    "run",
    "[TARGET]",
    "measure pages, gate them and write an artifact",
    "TARGET is a corpus, an HTML file (a ?query may follow), a folder or a URL; by default " DEFAULT_CORPUS ".\n"
    "The artifact goes to " DEFAULT_OUTPUT ".",
    0,
    1,
    "quick watch baseline trace shard durations " MEASURE_OPTIONS,
    run,
};
