#include "plan/compare.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"

struct opening {
    struct arena *arena;
    const char *path;
    const struct stored *stored;
    struct error error;
};

static void open_one(void *subject)
{
    struct opening *opening = subject;
    opening->stored = stored_open(opening->arena, opening->path, &opening->error);
}

static enum exit_code compare(struct options *options)
{
    struct opening old = {options->arena, options->arguments.items[0]},
                   new = {arena_child(options->arena), options->arguments.items[1]};
    options->job.output = text_or(options->job.output, "framegate-compare");
    parallel_pair(open_one, &old, &new);
    if (!old.stored || !new.stored || !plan_compare(options->arena, &options->job, old.stored, new.stored, &new.error))
        return console_error(old.stored ? &new.error : &old.error);
    return console_report(new.stored->report, options->job.output);
}

const struct command compare_command = {
    "compare",
    "OLD NEW",
    "compare two stored artifacts, with no browser",
    "The budgets are those that NEW ran with. The comparison is an artifact too, and goes to framegate-compare.",
    2,
    2,
    "output budgets strict",
    compare,
};
