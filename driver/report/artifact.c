#include "report/artifact.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "report/views.h"

enum { MAX_LISTED_HITS = 10, HASH_NAME_LENGTH = 20 };

/* Files that are named after their hash, by the folder that holds them. */
static const char *const hashed_folders[] = {"images", "traces", NULL};

static bool is_hashed_name(const char *name)
{
    return strspn(name, "0123456789abcdef") == HASH_NAME_LENGTH && name[HASH_NAME_LENGTH] == '.';
}

static bool holds_our_report(struct arena *arena, const char *folder)
{
    char head[256] = {0};
    FILE *file = fopen(path_join(arena, folder, "report.json"), "re");
    bool ours = file && fread(head, 1, sizeof head - 1, file) && strstr(head, "\"generator\": \"framegate");
    if (file)
        fclose(file);
    return ours;
}

/* Whether the entry is what a run leaves that was killed before it wrote its report. */
static bool is_leftover(struct arena *arena, const char *folder, const char *name)
{
    if (text_index(hashed_folders, name) < 0)
        return file_is_unfinished(name);
    const char *path = path_join(arena, folder, name);
    string_list names = folder_list(arena, path);
    FOR_EACH (inner, names)
        if (!is_hashed_name(*inner) && !file_is_unfinished(*inner))
            return false;
    return path_is_folder(path);
}

bool artifact_claim(struct arena *arena, const char *folder, struct error *error)
{
    if (!folder_make(folder, error))
        return false;
    if (access(folder, W_OK) != 0 || !folder_lock(arena, folder))
        return fail(error, ERROR_INPUT, "the output folder %s %s: choose another with --output", folder,
                    access(folder, W_OK) ? "cannot be written" : "is in use by another framegate");
    string_list names = holds_our_report(arena, folder) ? (string_list){0} : folder_list(arena, folder);
    FOR_EACH (name, names)
        if (!is_leftover(arena, folder, *name))
            return fail(error, ERROR_INPUT,
                        "the output folder %s holds %s and no earlier artifact, so it is left "
                        "alone: choose another with --output",
                        folder, *name);
    return true;
}

static void collect_paths(struct arena *arena, const cJSON *json, struct table *paths)
{
    if (cJSON_IsString(json) && is_hashed_name(path_name(json->valuestring)))
        table_set(arena, paths, json->valuestring, json);
    for (const cJSON *child = json->child; child; child = child->next)
        collect_paths(arena, child, paths);
}

/* Removes only what is recognisably ours: anything that a user put here stays. */
static void prune(struct arena *arena, const char *folder, const cJSON *report)
{
    struct table used = {0};
    collect_paths(arena, report, &used);
    for (const char *const *inner = hashed_folders;; inner++) {
        string_list names = folder_list(arena, path_join(arena, folder, text_or(*inner, ".")));
        FOR_EACH (name, names) {
            const char *path = path_join(arena, text_or(*inner, "."), *name);
            if (file_is_unfinished(*name) || (*inner && is_hashed_name(*name) && !table_get(&used, path)))
                unlink(path_join(arena, folder, path));
        }
        if (!*inner)
            return;
    }
}

static cJSON *scanned(struct arena *arena, const struct artifact *artifact, const char *name, cJSON *json,
                      string_list *hits)
{
    string_list paths = json ? redact_json(arena, artifact->secrets, json) : (string_list){0};
    FOR_EACH (path, paths)
        *PUSH(arena, *hits) = arena_printf(arena, "%s %s", name, *path);
    return json;
}

/* Reads the report back from its redacted JSON, so that no view can show what was taken out. */
static bool fail_for_credentials(struct arena *arena, struct report *report, const cJSON *redacted, string_list hits,
                                 struct error *error)
{
    struct report clean = {0};
    if (!shape_read(&(struct reader){arena, "report.json", error, .lenient = true}, &report_shape, redacted, &clean))
        return false;
    *report = clean;
    report->safe = false;
    report->unsafe_paths = hits;
    for (size_t i = 0; i < hits.count && i < MAX_LISTED_HITS; i++)
        report_add(arena, report, NULL, "safety", LEVEL_FAILURE,
                   "a credential was found and removed at %s. Supply secrets as ${env:NAME}, and only secrets",
                   hits.items[i]);
    return true;
}

/* Without `json`, removes what an earlier artifact had under that name. */
static bool write_json(const char *folder, const char *name, const cJSON *json, struct error *error)
{
    struct arena *scratch = arena_new();
    const char *path = path_join(scratch, folder, name);
    if (!json)
        unlink(path);
    bool ok = !json || file_write_text(path, json_print_pretty(scratch, json), error);
    arena_free(scratch);
    return ok;
}

static bool write_files(struct arena *arena, struct arena *scratch, const struct artifact *artifact,
                        struct error *error)
{
    struct report *report = artifact->report;
    string_list hits = {0};
    report->safe = true;
    const cJSON *corpus =
        scanned(arena, artifact, "corpus.json", json_own(scratch, cJSON_Duplicate(artifact->corpus, true)), &hits);
    const cJSON *budgets =
        scanned(arena, artifact, "budgets.json", json_own(scratch, cJSON_Duplicate(artifact->budgets, true)), &hits);
    const cJSON *json =
        scanned(arena, artifact, "report.json", json_own(scratch, shape_write(&report_shape, report)), &hits);
    if (hits.count) {
        if (!fail_for_credentials(arena, report, json, hits, error))
            return false;
        json = json_own(scratch, shape_write(&report_shape, report));
    }
    /* The report comes first: it marks the folder as ours. */
    const char *folder = artifact->folder;
    if (!write_json(folder, "report.json", json, error) || !write_json(folder, "corpus.json", corpus, error) ||
        !write_json(folder, "budgets.json", budgets, error) ||
        !file_write_text(path_join(scratch, folder, "summary.md"), markdown_view(scratch, report), error) ||
        !file_write_text(path_join(scratch, folder, "junit.xml"), junit_view(scratch, report), error) ||
        !file_write_text(path_join(scratch, folder, "samples.csv"), csv_view(scratch, report), error) ||
        !file_write_text(path_join(scratch, folder, "report.html"), html_view(scratch, report, json, folder), error))
        return false;
    prune(scratch, artifact->folder, json);
    return true;
}

bool artifact_write(struct arena *arena, const struct artifact *artifact, struct error *error)
{
    struct arena *scratch = arena_new();
    bool ok = write_files(arena, scratch, artifact, error);
    arena_free(scratch);
    return ok;
}
