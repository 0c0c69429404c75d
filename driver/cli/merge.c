#include <stdint.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "plan/merge.h"

static enum exit_code merge(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error;
    struct artifact artifact = {text_or(options->job.output, DEFAULT_OUTPUT)};
    LIST(struct stored *) shards = {};
    FOR_EACH (name, options->arguments) {
        struct stored *shard = *PUSH(arena, shards) = stored_open_current(arena, *name, &error);
        if (!shard || !stored_check_output(arena, shard, artifact.folder, &error))
            return console_error(&error);
    }
    if (!artifact_claim(arena, artifact.folder, &error) ||
        !shard_merge(arena, shards.items, shards.count, &artifact, &error) || !artifact_write(arena, &artifact, &error))
        return console_error(&error);
    return console_report(artifact.report, artifact.folder);
}

const struct command merge_command = {
    "merge",
    "ARTIFACT...",
    "join the artifacts of --shard into one verdict",
    "A shard that is missing, given twice or from another run fails it. The artifact goes to " DEFAULT_OUTPUT ".",
    1,
    SIZE_MAX,
    "output",
    merge,
};
