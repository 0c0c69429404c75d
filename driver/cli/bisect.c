#include "plan/bisect.h"
#include "artifact/artifact.h"
#include "base/git.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"

/* So that a bad output folder is refused before the search, not after it. */
static bool check_output(const char *folder, struct error *error)
{
    struct arena *scratch = arena_new();
    bool ok = artifact_claim(scratch, folder, error);
    arena_free(scratch);
    return ok;
}

static enum exit_code bisect(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error;
    struct bisection found;
    const struct corpus *corpus = command_pair_corpus(options, &error);
    const struct bisect_options search = {options->arguments.items[0],
                                          options->arguments.items[1],
                                          options->build,
                                          options->signal,
                                          options->job,
                                          options->paired};
    if (!corpus || !check_output(options->job.output, &error) || !plan_bisect(arena, corpus, &search, &found, &error))
        return console_error(&error);
    console_report(found.explanation->report, options->job.output);
    if (!found.signal)
        console_say("\nThere is nothing to bisect: no scenario that runs on %s was shown to differ on %s.", search.good,
                    search.bad);
    else if (found.suspects.count == 1)
        console_say("\nThe first commit that changed %s:", found.signal);
    else
        console_say("\nOne of these commits changed %s; all but the last do not build or load:", found.signal);
    FOR_EACH (commit, found.suspects)
        console_say("  %s", text_or(git(arena, ".", &error, "show", "--no-patch", "--no-show-signature",
                                        "--format=%H %s", *commit, nullptr),
                                    *commit));
    return found.suspects.count == 1 ? EXIT_PASS : EXIT_NOT_COMPARED;
}

const struct command bisect_command = {
    "bisect",
    "GOOD BAD",
    "find the first commit that made a scenario slower or different",
    "Follows the first of errors, pixels, counts and time in which BAD differs from GOOD, along first parents. "
    "Commits\n"
    "that do not build are skipped. Exits 0 with one commit and its explanation, and 4 if it cannot name one.",
    2,
    2,
    PAIR_OPTIONS " signal",
    bisect,
};
