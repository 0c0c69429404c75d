#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/corpus.h"
#include "plan/fixed.h"

static struct job *open_job(struct options *options, const char *target, struct error *error)
{
    if (!target && !path_is_file(DEFAULT_CORPUS)) {
        error_set(error, ERROR_INPUT,
                  "there is no " DEFAULT_CORPUS " here. Name a corpus, an HTML file, a folder or "
                  "a URL, or write a corpus with `framegate init`.");
        return nullptr;
    }
    options->job.output = text_or(options->job.output, DEFAULT_OUTPUT);
    options->job.progress = console_progress;
    if (options->baseline && !(options->job.stored_baseline = stored_open(options->arena, options->baseline, error)))
        return nullptr;
    struct corpus *corpus = corpus_open(options->arena, text_or(target, DEFAULT_CORPUS), error);
    return corpus ? job_open(options->arena, corpus, &options->job, error) : nullptr;
}

static enum exit_code run(struct options *options)
{
    struct error error;
    struct job *job = open_job(options, options->arguments.count ? options->arguments.items[0] : nullptr, &error);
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
    "quick baseline trace shard durations " MEASURE_OPTIONS,
    run,
};
