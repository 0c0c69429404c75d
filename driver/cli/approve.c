#include "plan/approve.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/corpus.h"
#include "plan/stored_corpus.h"

static const struct corpus *local_corpus(const struct options *options, const struct stored *stored,
                                         struct error *error)
{
    struct arena *arena = options->arena;
    const struct corpus_identity *ran = &stored->report->corpus;
    const char *path = stored_local_corpus(arena, stored, options->corpus);
    if (path)
        return corpus_skim(arena, path, error);
    /* A page that was run without a corpus file has its approved images below the working folder. */
    if (!ran->path)
        return corpus_from_json(arena, corpus_json_of_page(arena, ran->id, nullptr, "./"), stored->name, ".", error);
    error_set(error, ERROR_INPUT, "the corpus that %s ran is not below this folder: name it with --corpus",
              stored->name);
    return nullptr;
}

static enum exit_code approve(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error;
    const struct stored *stored =
        stored_open_current(arena, options->arguments.count ? options->arguments.items[0] : DEFAULT_OUTPUT, &error);
    if (!stored)
        return console_error(&error);
    const struct corpus *corpus = local_corpus(options, stored, &error);
    approval_list approvals = {};
    bool ok = corpus && approve_snapshots(arena, stored, corpus, &options->job.only, &approvals, &error);
    enum exit_code code = EXIT_PASS;
    FOR_EACH (approval, approvals) {
        if (approval->path)
            console_say("%s %s", approval->changed ? "approved" : "unchanged", approval->path);
        if (approval->refusal) {
            console_say("refused %s of %s: %s",
                        approval->name ? arena_printf(arena, "snapshot \"%s\"", approval->name)
                                       : "the final screenshot",
                        approval->scenario_id, approval->refusal);
            code = EXIT_FAILED;
        }
    }
    return ok ? code : console_error(&error);
}

const struct command approve_command = {
    "approve",
    "[ARTIFACT]",
    "make an artifact's pictures the approved images",
    "It takes every snapshot, and each final screenshot that differs from a baseline. They are written beside the\n"
    "local corpus, for the environment that the artifact came from. Blank images, those of broken samples and those\n"
    "that vary too much are refused. The default artifact is " DEFAULT_OUTPUT ".",
    0,
    1,
    "corpus only",
    approve,
};
