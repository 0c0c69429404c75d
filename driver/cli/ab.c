#include <time.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/corpus.h"

struct corpus *command_pair_corpus(struct options *options, struct error *error)
{
    options->job.output = text_or(options->job.output, DEFAULT_OUTPUT);
    options->job.progress = console_progress;
    options->paired.max_pairs = options->job.samples > 0 ? options->job.samples : 0;
    options->paired.seed = options->paired.seed ? options->paired.seed : (int)(time(nullptr) % 1000000) + 1;
    if (options->corpus || path_is_file(DEFAULT_CORPUS))
        return corpus_open(options->arena, text_or(options->corpus, DEFAULT_CORPUS), error);
    return corpus_from_json(options->arena, corpus_json_of_page(options->arena, "index", nullptr, "./"), "index", ".",
                            error);
}

enum exit_code command_measure_pair(struct options *options, struct pair old_side, struct pair new_side)
{
    struct arena *arena = options->arena;
    struct error error;
    struct corpus *corpus = command_pair_corpus(options, &error);
    struct job *job = corpus ? job_open(arena, corpus, &options->job, &error) : nullptr;
    if (!job)
        return console_error(&error);
    const struct build *old = build_open(arena, job->corpus, old_side, options->build, console_progress, &error);
    const struct build *new =
        old ? build_open(arena, job->corpus, new_side, options->build, console_progress, &error) : nullptr;
    return console_finish_job(job, new && plan_paired(job, old, new, &options->paired, &error), &error);
}

static enum exit_code ab(struct options *options)
{
    const char *const *names = options->arguments.items;
    return command_measure_pair(options, (struct pair){names[0], names[0]}, (struct pair){names[1], names[1]});
}

const struct command ab_command = {
    "ab",
    "OLD NEW",
    "measure two builds in turns, and say if NEW is slower or different",
    "Each is a folder (it replaces the corpus's root), a URL, or a git revision, which --build builds in a temporary\n"
    "worktree. Without a corpus, each build's index page is measured. Here --samples caps the pairs.",
    2,
    2,
    PAIR_OPTIONS " quick measure-identical trace shard durations",
    ab,
};
