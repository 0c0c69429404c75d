#include "plan/baseline.h"

#include <math.h>
#include <string.h>

#include "base/digest.h"
#include "base/text.h"
#include "explain/findings.h"
#include "judge/comparability.h"
#include "measure/picture_checks.h"

struct importer {
    struct file_store *files;
    const struct stored *stored;
    struct arena *scratch;
    struct table paths; /* from the stored artifact's to ours */
    struct error *error;
};

/* A file that is absent matters only if it has to be decoded, and that fails by itself. */
static const char *absent_path(struct arena *arena, const char *path, const char *sha256)
{
    bool is_hash = sha256 && strspn(sha256, "0123456789abcdef") == DIGEST_HEX_LENGTH;
    return arena_printf(arena, "images/%.20s.png", is_hash ? sha256 : digest_text(arena, path));
}

static bool import_file(void *context, const char **path, const char *sha256, const char *extension)
{
    struct importer *importer = context;
    if (!*path)
        return true;
    const char *key = arena_printf(importer->scratch, "%s %s", text_or(sha256, ""), *path);
    const char *ours = table_get(&importer->paths, key);
    if (!ours) {
        struct arena *scratch = arena_new();
        struct bytes file;
        bool has = false;
        if (stored_has(scratch, importer->stored, *path, &has, importer->error))
            ours = !has ? absent_path(importer->files->arena, *path, sha256)
                   : stored_read(scratch, importer->stored, *path, sha256, &file, importer->error)
                       ? file_store_put(importer->files, file, extension, importer->error)
                       : nullptr;
        arena_free(scratch);
        table_set(importer->scratch, &importer->paths, key, ours);
    }
    *path = ours;
    return ours != nullptr;
}

static void drop_comparison(struct result *result)
{
    size_t kept = 0;
    FOR_EACH (check, result->pixel_checks)
        if (check->against != AGAINST_BASELINE)
            result->pixel_checks.items[kept++] = *check;
    result->pixel_checks.count = kept;
    result->trace = nullptr;
    result->baseline = nullptr;
    result->changes = (change_list){};
    result->findings = (finding_list){};
    result->causes = (string_list){};
}

/* Of another format only the numbers are shown. */
static void drop_pictures(struct result *result)
{
    result->pixel_checks.count = 0;
    result->series.passes.count = 0;
    FOR_EACH (sample, result->series.samples) {
        sample->screenshot = nullptr;
        sample->snapshots.count = 0;
    }
}

bool baseline_import(struct file_store *files, const struct stored *stored, enum import_extent extent,
                     struct error *error)
{
    struct importer importer = {files, stored, arena_new(), .error = error};
    bool ok = true;
    FOR_EACH (result, stored->report->results) {
        if (stored->report->schema_version != REPORT_SCHEMA_VERSION)
            drop_pictures(result);
        if (extent == IMPORT_CANDIDATE)
            drop_comparison(result);
        ok = ok && result_visit_files(result, import_file, &importer);
    }
    arena_free(importer.scratch);
    return ok;
}

void baseline_attach(struct arena *arena, struct report *report, const struct report *old, const char *label,
                     struct table *sources)
{
    report->baseline = NEW(arena, struct baseline);
    *report->baseline = (struct baseline){label,
                                          old->generated_at,
                                          old->git_commit,
                                          old->schema_version,
                                          old->corpus,
                                          old->environment,
                                          differences_for_timings(arena, old, report)};
    bool same_format = old->schema_version == REPORT_SCHEMA_VERSION && report->schema_version == REPORT_SCHEMA_VERSION;
    struct table by_id = {};
    FOR_EACH (result, old->results)
        table_set(arena, &by_id, result->id, result);
    FOR_EACH (result, report->results) {
        struct result *before = table_get(&by_id, result->id);
        result->baseline = before ? &before->series : nullptr;
        result->pairing = !before                                                     ? PAIRING_NEW
                          : same_format && text_equal(before->sha256, result->sha256) ? PAIRING_STORED
                                                                                      : PAIRING_REDEFINED;
    }
    FOR_EACH (source, old->shader_sources)
        table_set(arena, sources, source->name, source->value);
}

bool baseline_explain(struct file_store *files, struct report *report, const struct table *sources, struct error *error)
{
    struct arena *arena = files->arena;
    string_list differences = differences_for_pixels(arena, &report->baseline->environment, &report->environment);
    FOR_EACH (result, report->results) {
        if (!result->baseline)
            continue;
        find_changes(arena, result);
        if (result->pairing == PAIRING_REDEFINED) {
            FOR_EACH (change, result->changes)
                change->percent = NAN;
            continue;
        }
        find_causes(arena, result, sources);
        if (!pixels_check_baseline(files, result, differences.count ? text_join(arena, &differences, "; ") : nullptr,
                                   error))
            return false;
    }
    return true;
}

void baseline_keep_shaders(struct arena *arena, struct report *report, const struct table *sources)
{
    struct table kept = {};
    report->shader_sources = (pair_list){};
    FOR_EACH (result, report->results) {
        const struct series *sides[] = {&result->series, result->baseline};
        for (size_t i = 0; i < COUNT_OF(sides) && sides[i]; i++) {
            FOR_EACH (shader, sides[i]->shaders) {
                const char *source = table_get(sources, shader->sha256);
                if (source && !table_get(&kept, shader->sha256))
                    *PUSH(arena, report->shader_sources) = (struct pair){shader->sha256, source};
                table_set(arena, &kept, shader->sha256, shader);
            }
        }
    }
}

struct stored *baseline_within(struct arena *arena, const struct stored *stored)
{
    const struct report *report = stored->report;
    struct report *old = NEW(arena, struct report);
    *old = (struct report){report->baseline->schema_version,
                           .generated_at = report->baseline->generated_at,
                           .git_commit = report->baseline->git_commit,
                           .corpus = report->baseline->corpus,
                           .environment = report->baseline->environment,
                           .shader_sources = report->shader_sources};
    FOR_EACH (result, report->results)
        if (result->baseline && result->pairing != PAIRING_REDEFINED)
            *PUSH(arena, old->results) =
                (struct result){result->id, result->sha256, result->is_command, .series = *result->baseline};
    return arena_copy(
        arena,
        &(struct stored){arena_printf(arena, "the baseline in %s", stored->name), stored->folder, old, stored->zip},
        sizeof *stored);
}
