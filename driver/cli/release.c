#include "plan/release.h"
#include "base/git.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"

static enum exit_code release(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error = {ERROR_INPUT, "usage: framegate release baseline|gate"};
    struct release_baseline baseline;
    int action = text_index((const char *[]){"baseline", "gate", NULL}, options->arguments.items[0]);
    if (action < 0 || !release_find_baseline(arena, &baseline, &error))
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
    "baseline|gate",
    "find the previous release, or measure HEAD against it",
    "baseline prints the greatest SemVer tag below the file VERSION that HEAD can reach, and its commit.\n"
    "gate measures that tag and HEAD in five alternating runs, and fails a slowdown of more than 5%.",
    1,
    1,
    "corpus build max-time output budgets only tag warmups timeout strict allow-host " BROWSER_OPTIONS,
    release,
};
