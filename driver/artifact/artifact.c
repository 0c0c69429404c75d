#include "artifact/artifact.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "artifact/fixture_evidence.h"
#include "artifact/report_json.h"
#include "artifact/stored_artifact.h"
#include "artifact/views.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

constexpr int HASH_NAME_LENGTH = 20;

/* Files that are named after their hash, by the folder that holds them. */
static const char *const hashed_folders[] = {"images", "scenes", "traces", nullptr};

/* Marks the folder as ours between the removal of one report and the writing of the next. */
static const char withdrawal_mark[] = FILE_UNFINISHED_PREFIX "artifact";

#define VIEW(file, make) {file, make},
static const struct {
    const char *file;
    text_view *make;
} text_views[] = {TEXT_VIEWS(VIEW)};

static bool is_hashed_name(const char *name)
{
    return strspn(name, "0123456789abcdef") == HASH_NAME_LENGTH && name[HASH_NAME_LENGTH] == '.';
}

bool artifact_is_our_report(const char *path)
{
    char head[256] = {};
    FILE *file = fopen(path, "re");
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

/* Unless it lies beside a report that ran with budgets, a file of that name is the user's. */
static bool holds_foreign_budgets(const char *folder)
{
    struct arena *scratch = arena_new();
    struct bytes report;
    struct error ignored;
    bool foreign =
        path_is_file(path_join(scratch, folder, "budgets.json")) &&
        !(file_read(scratch, path_join(scratch, folder, "report.json"), REPORT_FILE_LIMIT, &report, &ignored) &&
          strstr((char *)report.data, "\"budgetsSha256\": "));
    arena_free(scratch);
    return foreign;
}

bool artifact_withdraw(struct arena *arena, const char *folder, struct error *error)
{
    const char *report = path_join(arena, folder, "report.json");
    if (!artifact_is_our_report(report))
        return true;
    string_list names = {};
    for (size_t i = 0; i < COUNT_OF(text_views); i++)
        *PUSH(arena, names) = text_views[i].file;
    *PUSH(arena, names) = "report.html";
    *PUSH(arena, names) = "corpus.json";
    if (!holds_foreign_budgets(folder))
        *PUSH(arena, names) = "budgets.json";
    FOR_EACH (name, names)
        if (!file_remove(path_join(arena, folder, *name), error))
            return false;
    return file_write_text(path_join(arena, folder, withdrawal_mark), "", error) && file_remove(report, error);
}

bool artifact_claim(struct arena *arena, const char *folder, struct error *error)
{
    if (!folder_make(folder, error))
        return false;
    if (access(folder, W_OK) != 0 || !folder_lock(arena, folder))
        return fail(error, ERROR_INPUT, "the output folder %s %s: choose another with --output", folder,
                    access(folder, W_OK) ? "cannot be written" : "is in use by another framegate");
    bool ours = artifact_is_our_report(path_join(arena, folder, "report.json")) ||
                path_is_file(path_join(arena, folder, withdrawal_mark));
    string_list names = ours ? (string_list){} : folder_list(arena, folder);
    FOR_EACH (name, names)
        if (!is_leftover(arena, folder, *name))
            return fail(error, ERROR_INPUT,
                        "the output folder %s holds %s and no earlier artifact, so it is left "
                        "alone: choose another with --output",
                        folder, *name);
    if (holds_foreign_budgets(folder))
        return fail(
            error, ERROR_INPUT,
            "%s/budgets.json is not the artifact's own, and would be replaced: move it, or choose another --output",
            folder);
    return artifact_withdraw(arena, folder, error);
}

struct used_files {
    struct arena *arena;
    struct table paths;
};

static bool note_file(void *context, const char **path, const char *sha256, const char *extension)
{
    struct used_files *used = context;
    if (*path)
        table_set(used->arena, &used->paths, *path, *path);
    return true;
}

/* Removes only what is recognisably ours: anything that a user put here stays. */
static void prune(struct arena *arena, const char *folder, const struct report *report)
{
    struct used_files used = {arena};
    FOR_EACH (result, report->results)
        result_visit_files(result, note_file, &used);
    for (const char *const *inner = hashed_folders;; inner++) {
        string_list names = folder_list(arena, path_join(arena, folder, text_or(*inner, ".")));
        FOR_EACH (name, names) {
            const char *path = path_join(arena, text_or(*inner, "."), *name);
            if (file_is_unfinished(*name) || (*inner && is_hashed_name(*name) && !table_get(&used.paths, path)))
                unlink(path_join(arena, folder, path));
        }
        if (!*inner)
            return;
    }
}

static cJSON *scanned(struct arena *arena, const struct artifact *artifact, const char *name, cJSON *json,
                      string_list *hits)
{
    string_list paths = json ? redact_json_as(arena, REDACT_FILE, artifact->secrets, json) : (string_list){};
    FOR_EACH (path, paths)
        *PUSH(arena, *hits) = arena_printf(arena, "%s %s", name, *path);
    return json;
}

/* `json` may be null. */
static bool write_json(const char *folder, const char *name, const cJSON *json, struct error *error)
{
    struct arena *scratch = arena_new();
    bool ok = !json || file_write_text(path_join(scratch, folder, name), json_print_pretty(scratch, json), error);
    arena_free(scratch);
    return ok;
}

struct views {
    const struct artifact *artifact;
    const text_parts *json; /* for the page; null for the text views */
    bool written;
    struct error error;
};

static void write_views(void *subject)
{
    struct views *views = subject;
    const struct report *report = views->artifact->report;
    const char *folder = views->artifact->folder;
    struct arena *scratch = arena_new();
    views->written = true;
    if (views->json) {
        text_parts page = html_view(scratch, report, views->json, folder);
        views->written = file_write_parts(path_join(scratch, folder, "report.html"), &page, &views->error);
    }
    for (size_t i = 0; !views->json && views->written && i < COUNT_OF(text_views); i++)
        views->written = file_write_text(path_join(scratch, folder, text_views[i].file),
                                         text_views[i].make(scratch, report), &views->error);
    arena_free(scratch);
}

static bool write_files(struct arena *arena, struct arena *scratch, const struct artifact *artifact,
                        struct error *error)
{
    const char *folder = artifact->folder;
    fixture_evidence_fill(arena, artifact->report);
    string_list hits = {};
    text_parts json = {};
    const cJSON *corpus =
        scanned(arena, artifact, "corpus.json", json_own(scratch, cJSON_Duplicate(artifact->corpus, true)), &hits);
    const cJSON *budgets =
        scanned(arena, artifact, "budgets.json", json_own(scratch, cJSON_Duplicate(artifact->budgets, true)), &hits);
    /* The report comes first: it marks the folder as ours. */
    if (!report_json(arena, artifact->report, artifact->secrets, hits, &json, error) ||
        !file_write_parts(path_join(scratch, folder, "report.json"), &json, error) ||
        !write_json(folder, "corpus.json", corpus, error) || !write_json(folder, "budgets.json", budgets, error))
        return false;
    struct views page = {artifact, &json}, texts = {artifact};
    parallel_pair(write_views, &page, &texts);
    if (!page.written || !texts.written) {
        *error = page.written ? texts.error : page.error;
        return false;
    }
    prune(scratch, folder, artifact->report);
    return true;
}

bool artifact_write(struct arena *arena, const struct artifact *artifact, struct error *error)
{
    struct arena *scratch = arena_new();
    bool ok = write_files(arena, scratch, artifact, error);
    arena_free(scratch);
    return ok;
}
