#include "plan/merge.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/corpus.h"
#include "judge/judge.h"
#include "plan/baseline.h"
#include "plan/compare.h"

/* What shows that two shards are not parts of one run, or null. */
static const char *foreign_in(const struct report *a, const struct report *b)
{
    const struct {
        bool same;
        const char *otherwise;
    } checks[] = {
        {text_equal(a->corpus.sha256, b->corpus.sha256), "ran another corpus"},
        {text_equal(a->corpus.budgets_sha256, b->corpus.budgets_sha256) && a->strict == b->strict, "had other budgets"},
        {text_equal(a->git_commit, b->git_commit), "ran another commit"},
        {text_equal(a->command, b->command) && a->methodology.quick == b->methodology.quick,
         "came from another command"},
        /* A shard of `ab` whose old build failed has no baseline, and says so itself. */
        {a->baseline && b->baseline ? text_equal(a->baseline->git_commit, b->baseline->git_commit)
                                    : a->baseline == b->baseline || text_equal(a->command, "ab"),
         "had another baseline"},
        {a->shard && a->shard->count == b->shard->count && text_equal(a->shard->plan_sha256, b->shard->plan_sha256),
         "split the corpus in another way"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (!checks[i].same)
            return checks[i].otherwise;
    return nullptr;
}

struct merger {
    struct arena *arena;
    struct report *report;
    struct table general_items, ran, sources;
};

static void take_over(struct merger *merger, const struct report *part)
{
    struct arena *arena = merger->arena;
    struct report *report = merger->report;
    FOR_EACH (result, part->results) {
        struct series *sides[] = {&result->series, result->pairing == PAIRING_STORED ? nullptr : result->baseline};
        for (size_t i = 0; i < COUNT_OF(sides) && sides[i]; i++)
            FOR_EACH (sample, sides[i]->samples)
                sample->environment = part->shard->index;
        *PUSH(arena, report->results) = *result;
        table_set(arena, &merger->ran, result->id, result);
    }
    FOR_EACH (item, part->items) {
        if (!item->scenario_id && table_get(&merger->general_items, item->message))
            continue;
        if (!item->scenario_id)
            table_set(arena, &merger->general_items, item->message, item);
        *report_add(arena, report, nullptr, item->gate, item->level, "%s", "") = *item;
    }
    FOR_EACH (source, part->shader_sources)
        table_set(arena, &merger->sources, source->name, source->value);
    report->shard_environments.items[part->shard->index - 1] = part->environment;
    if (!report->environment.browser)
        report->environment = part->environment;
}

bool shard_merge(struct arena *arena, struct stored *const *shards, size_t count, struct artifact *artifact,
                 struct error *error)
{
    const struct stored *model = shards[0];
    for (size_t i = 0; i < count && !model->report->shard; i++)
        model = shards[i];
    const struct report *first = model->report;
    size_t expected = first->shard ? (size_t)first->shard->count : 0;
    struct report *report = artifact->report = NEW(arena, struct report);
    *report = (struct report){REPORT_SCHEMA_VERSION,
                              REPORT_GENERATOR,
                              first->generated_at,
                              first->git_commit,
                              "merge",
                              first->methodology,
                              first->corpus,
                              first->environment,
                              first->label,
                              first->baseline,
                              .strict = first->strict,
                              .references = first->references,
                              .shard_environments = {NEW_ARRAY(arena, struct environment, expected), expected}};
    struct merger merger = {arena, report};
    struct file_store files = {arena, artifact->folder};
    const char **givers = NEW_ARRAY(arena, const char *, expected + 1);
    for (size_t i = 0; i < count; i++) {
        const struct report *part = shards[i]->report;
        const char *foreign = part->shard ? foreign_in(first, part) : "was not run with --shard";
        if (foreign || givers[part->shard->index]) {
            report_add(arena, report, nullptr, GATE_RUN, LEVEL_FAILURE, "%s is %s", shards[i]->name,
                       foreign ? arena_printf(arena, "a foreign shard: it %s", foreign)
                               : arena_printf(arena, "a duplicate of shard %d, %s", part->shard->index,
                                              givers[part->shard->index]));
            continue;
        }
        givers[part->shard->index] = shards[i]->name;
        if (!baseline_import(&files, shards[i], IMPORT_WHOLE, error))
            return false;
        take_over(&merger, part);
    }
    for (size_t index = 1; index <= expected; index++)
        if (!givers[index])
            report_add(arena, report, nullptr, GATE_RUN, LEVEL_FAILURE, "shard %zu of %zu is missing", index, expected);
    FOR_EACH (id, first->left_out)
        if (!table_get(&merger.ran, *id))
            *PUSH(arena, report->left_out) = *id;
    const struct budgets *budgets = stored_inputs(arena, model, nullptr, artifact, error);
    if (budgets && report->baseline)
        judge_relative_names(arena, report, budgets);
    if (report->baseline && !report->baseline->differences.count)
        judge_baseline(arena, report);
    baseline_keep_shaders(arena, report, &merger.sources);
    return budgets != nullptr;
}
