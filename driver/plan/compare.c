#include "plan/compare.h"

#include "artifact/scene_files.h"
#include "base/text.h"
#include "config/budgets.h"
#include "explain/causes.h"
#include "judge/judge.h"
#include "plan/baseline.h"

/* The gates are applied afresh, but these verdicts of the candidate's own run rest on nothing else that is stored. */
static bool stays(const struct report *report, const struct item *item)
{
    return report->schema_version == REPORT_SCHEMA_VERSION
               ? item->gate == GATE_RUN || item->gate == GATE_SAFETY || item->gate == GATE_REFERENCES
               : item->level == LEVEL_FAILURE;
}

static void judge(struct arena *arena, struct report *report, const struct budgets *budgets)
{
    auto earlier = report->items;
    report->items.items = nullptr;
    report->items.count = report->items.capacity = 0;
    report->level = LEVEL_NOT_APPLICABLE;
    FOR_EACH (item, earlier)
        if (stays(report, item))
            report_add(arena, report, item->scenario_id, item->gate, item->level, "%s", item->message);
    if (report->schema_version == REPORT_SCHEMA_VERSION)
        judge_report(arena, report, budgets);
    else
        report_add(arena, report, nullptr, GATE_RELATIVE, LEVEL_NOT_COMPARED,
                   "the candidate has schemaVersion %d, which is shown but never compared", report->schema_version);
    report->schema_version = REPORT_SCHEMA_VERSION;
}

struct budgets *stored_inputs(struct arena *arena, const struct stored *stored, const char *other_budgets,
                              struct artifact *artifact, struct error *error)
{
    const char *corpus_path = nullptr, *budgets_path = nullptr;
    if (stored->report->schema_version == REPORT_SCHEMA_VERSION &&
        (!stored_locate(arena, stored, "corpus.json", &corpus_path, error) ||
         !stored_locate(arena, stored, "budgets.json", &budgets_path, error)))
        return nullptr;
    if (stored->report->corpus.budgets_sha256 && !budgets_path && !other_budgets) {
        error_set(error, ERROR_INPUT, "%s ran with budgets, but lacks its budgets.json", stored->name);
        return nullptr;
    }
    struct budgets *budgets = nullptr;
    if ((corpus_path && !(artifact->corpus = json_read_file(arena, corpus_path, INPUT_FILE_LIMIT, error))) ||
        !(budgets = budgets_open(arena, text_or(other_budgets, budgets_path), error)))
        return nullptr;
    budgets->file = text_or(other_budgets, "the candidate's budgets.json");
    artifact->budgets = budgets->json;
    return budgets;
}

bool plan_compare(struct arena *arena, const struct job_options *options, const struct stored *old,
                  const struct stored *new, struct error *error)
{
    struct report *report = new->report;
    struct artifact artifact = {options->output, report};
    struct file_store files = {arena, artifact.folder};
    struct budgets *budgets = nullptr;
    struct table sources = {};
    if (!stored_check_output(arena, old, artifact.folder, error) ||
        !stored_check_output(arena, new, artifact.folder, error) ||
        !(budgets = stored_inputs(arena, new, options->budgets, &artifact, error)) ||
        !artifact_claim(arena, artifact.folder, error) || !baseline_import(&files, old, IMPORT_CANDIDATE, error) ||
        !baseline_import(&files, new, IMPORT_CANDIDATE, error))
        return false;
    FOR_EACH (source, report->shader_sources)
        table_set(arena, &sources, source->name, source->value);
    baseline_attach(arena, report, old->report, old->name, &sources);
    if (!baseline_explain(&files, report, &sources, error))
        return false;
    baseline_keep_shaders(arena, report, &sources);
    report->generator = REPORT_GENERATOR;
    report->command = "compare";
    report->shard = nullptr;
    report->label = new->name;
    report->strict = options->strict;
    report->corpus.budgets_sha256 = budgets->sha256;
    judge(arena, report, budgets);
    explain_report(arena, report, scene_files_in(artifact.folder));
    return artifact_write(arena, &artifact, error);
}
