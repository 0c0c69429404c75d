#include "base/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "corpus/budgets.h"
#include "corpus/corpus.h"
#include "gate/gate.h"
#include "plan/baseline.h"
#include "report/artifact.h"

/* The gates are applied afresh, but these verdicts of the candidate's own run rest on nothing else that is stored. */
static bool stays(const struct report *report, const struct item *item)
{
    return report->schema_version == REPORT_SCHEMA_VERSION
               ? text_equal(item->gate, "run") || text_equal(item->gate, "safety") ||
                     text_equal(item->gate, "references")
               : item->level == LEVEL_FAILURE;
}

static void judge(struct arena *arena, struct report *report, const struct budgets *budgets)
{
    __typeof__(report->items) earlier = report->items;
    report->items = (__typeof__(earlier)){0};
    report->level = LEVEL_NOT_APPLICABLE;
    FOR_EACH (item, earlier)
        if (stays(report, item))
            report_add(arena, report, item->scenario_id, *item->gate ? item->gate : "run", item->level, "%s",
                       item->message);
    if (report->schema_version == REPORT_SCHEMA_VERSION)
        gate_run(arena, report, budgets);
    else
        report_add(arena, report, NULL, "relative", LEVEL_NOT_COMPARED,
                   "the candidate has schemaVersion %d, which is shown but never compared", report->schema_version);
    report->schema_version = REPORT_SCHEMA_VERSION;
}

static bool read_inputs(struct options *options, const struct stored *new, struct artifact *artifact,
                        struct budgets **budgets, struct error *error)
{
    struct arena *arena = options->arena;
    const char *corpus_path = NULL, *budgets_path = NULL;
    if (new->report->schema_version == REPORT_SCHEMA_VERSION &&
        (!stored_locate(arena, new, "corpus.json", &corpus_path, error) ||
         !stored_locate(arena, new, "budgets.json", &budgets_path, error)))
        return false;
    if (new->report->corpus.budgets_sha256 && !budgets_path && !options->job.budgets)
        return fail(error, ERROR_INPUT, "%s ran with budgets, but lacks its budgets.json: pass --budgets", new->name);
    if ((corpus_path && !(artifact->corpus = json_read_file(arena, corpus_path, INPUT_FILE_LIMIT, error))) ||
        !(*budgets = budgets_open(arena, text_or(options->job.budgets, budgets_path), error)))
        return false;
    (*budgets)->file = text_or(options->job.budgets, "the candidate's budgets.json");
    artifact->budgets = (*budgets)->json;
    return true;
}

static bool compare_stored(struct options *options, const struct stored *old, const struct stored *new,
                           struct error *error)
{
    struct arena *arena = options->arena;
    struct report *report = new->report;
    struct artifact artifact = {options->job.output, report};
    struct album album = {arena, artifact.folder};
    struct budgets *budgets = NULL;
    struct table sources = {0};
    if (!stored_check_output(arena, old, artifact.folder, error) ||
        !stored_check_output(arena, new, artifact.folder, error) ||
        !read_inputs(options, new, &artifact, &budgets, error) || !artifact_claim(arena, artifact.folder, error) ||
        !baseline_import(&album, old, IMPORT_CANDIDATE, error) ||
        !baseline_import(&album, new, IMPORT_CANDIDATE, error))
        return false;
    FOR_EACH (source, report->shader_sources)
        table_set(arena, &sources, source->name, source->value);
    baseline_attach(arena, report, old->report, old->name, &sources);
    if (!baseline_explain(&album, report, &sources, error))
        return false;
    baseline_keep_shaders(arena, report, &sources);
    report->generator = REPORT_GENERATOR;
    report->command = "compare";
    report->shard = NULL;
    report->label = new->name;
    report->strict = options->job.strict;
    report->corpus.budgets_sha256 = budgets->sha256;
    judge(arena, report, budgets);
    return artifact_write(arena, &artifact, error);
}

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
    if (!old.stored || !new.stored || !compare_stored(options, old.stored, new.stored, &new.error))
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
