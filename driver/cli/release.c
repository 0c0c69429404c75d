#include "ci/release/release.h"
#include "base/git.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"

static enum exit_code lineage(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error;
    const char *tag = options->arguments.items[1];
    struct checklist checklist = checklist_new(arena, "lineage");
    const struct workflow_runs *runs = workflow_runs_open(arena, options->workflow_runs, options->workflow, &error);
    if (!runs)
        return console_error(&error);
    const char *commit = release_check_lineage(arena, tag, runs, &checklist);
    if (checklist.status == STATUS_PASSED) {
        console_say("tag=%s", tag);
        console_say("commit=%s", commit);
    }
    return console_checklist(&checklist, stderr, true);
}

static enum exit_code release(struct options *options)
{
    struct arena *arena = options->arena;
    if (text_equal(options->arguments.items[0], "lineage") && options->arguments.count == 2 && options->workflow_runs &&
        options->workflow)
        return lineage(options);
    struct error error = {
        ERROR_INPUT,
        "usage: framegate release baseline, release gate, or release lineage TAG --workflow NAME --workflow-runs FILE"};
    struct release_baseline baseline;
    int action = text_index((const char *[]){"baseline", "gate", nullptr}, options->arguments.items[0]);
    if (action < 0 || options->arguments.count > 1 || !release_find_baseline(arena, &baseline, &error))
        return console_error(&error);
    if (action == 0) {
        console_say("tag=%s", baseline.tag);
        console_say("commit=%s", baseline.commit);
        return EXIT_PASS;
    }
    const char *head = text_or(git_head(arena, "."), "HEAD");
    console_say("baseline %s (%s), candidate %s (%s)", baseline.tag, baseline.commit, baseline.version, head);
    options->paired.release = options->paired.measure_identical = true;
    return command_measure_pair(options, (struct pair){baseline.tag, baseline.commit},
                                (struct pair){baseline.version, head});
}

const struct command release_command = {
    "release",
    "baseline|gate|lineage",
    "find the previous release, measure against it, or vouch for a tag",
    "baseline prints the greatest SemVer tag below the file VERSION that HEAD can reach, and its commit.\n"
    "gate measures that tag and HEAD in five alternating runs, and fails a slowdown of more than 5%.\n"
    "lineage TAG checks that the tag matches VERSION, is HEAD, is on origin/main, and passed its gate in "
    "--workflow-runs.",
    1,
    2,
    "workflow-runs workflow corpus build max-time output budgets only tag warmups timeout strict "
    "allow-host " BROWSER_OPTIONS,
    release,
};
