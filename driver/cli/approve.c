#include "plan/approve.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/corpus.h"
#include "plan/stored_corpus.h"

static enum exit_code approve(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error;
    const struct stored *stored =
        stored_open_current(arena, options->arguments.count ? options->arguments.items[0] : DEFAULT_OUTPUT, &error);
    if (!stored)
        return console_error(&error);
    const char *path = stored_local_corpus(arena, stored, options->corpus);
    if (!path)
        error_set(&error, ERROR_INPUT, "the corpus that %s ran is not below this folder: name it with --corpus",
                  stored->name);
    const struct corpus *corpus = path ? corpus_skim(arena, path, &error) : nullptr;
    approval_list approvals = {};
    bool ok = corpus && approve_snapshots(arena, stored, corpus, &options->job.only, &approvals, &error);
    enum exit_code code = EXIT_PASS;
    FOR_EACH (approval, approvals) {
        if (approval->path)
            console_say("%s %s", approval->changed ? "approved" : "unchanged", approval->path);
        if (approval->refusal) {
            console_say("refused snapshot \"%s\" of %s: %s", approval->name, approval->scenario_id, approval->refusal);
            code = EXIT_FAILED;
        }
    }
    return ok ? code : console_error(&error);
}

const struct command approve_command = {
    "approve",
    "[ARTIFACT]",
    "make an artifact's snapshots the approved images",
    "They are written beside the local corpus, for the environment that the artifact came from. Blank and unstable\n"
    "images, and those of broken samples, are refused. The default artifact is " DEFAULT_OUTPUT ".",
    0,
    1,
    "corpus only",
    approve,
};
