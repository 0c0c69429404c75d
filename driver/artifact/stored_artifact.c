#include "artifact/stored_artifact.h"

#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

bool stored_locate(struct arena *arena, const struct stored *stored, const char *path, const char **real,
                   struct error *error)
{
    *real = path_real(arena, path_join(arena, stored->folder, path));
    if (*path == '/' || strstr(path, "..") || (*real && !path_below(stored->folder, *real)))
        return fail(error, ERROR_INPUT, "%s: the path \"%s\" leads outside the artifact", stored->name, path);
    return true;
}

bool stored_read(struct arena *arena, const struct stored *stored, const char *path, const char *sha256,
                 struct bytes *contents, struct error *error)
{
    const char *real = nullptr;
    if (!stored_locate(arena, stored, path, &real, error))
        return false;
    if (!real)
        return fail(error, ERROR_INPUT, "%s lacks its file %s", stored->name, path);
    return file_read(arena, real, REPORT_FILE_LIMIT, contents, error) &&
           (!sha256 || text_equal(digest_bytes(arena, contents->data, contents->length), sha256) ||
            fail(error, ERROR_INPUT, "%s: %s does not have the hash that the report gives", stored->name, path));
}

/* Another format may have summaries without units. */
static void complete_summaries(struct report *report)
{
    FOR_EACH (result, report->results)
        FOR_EACH (summary, result->series.summary)
            if (!*summary->info.unit)
                summary->info = metric_describe(summary->name);
}

static bool take_result(void *context, const cJSON *head, const cJSON *item, const struct json_place *place)
{
    struct reader reader = *(const struct reader *)context;
    struct report *report = reader.context;
    reader.place = place;
    reader.salvage = json_get(head, "schemaVersion") && json_number(head, "schemaVersion") != REPORT_SCHEMA_VERSION;
    return shape_read(&reader, &result_shape, item, PUSH(reader.arena, report->results));
}

static bool read_report(struct arena *arena, struct arena *scratch, struct stored *stored, const char *file,
                        struct error *error)
{
    const char *name = path_join(arena, stored->name, file);
    struct report scenarios = {};
    struct reader reader = {arena, name, error, &scenarios, .lenient = true};
    struct bytes text = {};
    if (!stored_read(scratch, stored, file, nullptr, &text, error))
        return false;
    const cJSON *json =
        json_parse_in_pieces(scratch, name, (char *)text.data, text.length, "scenarios", take_result, &reader, error);
    if (!json)
        return false;
    if (!cJSON_IsNumber(json_get(json, "schemaVersion")) || !json_get(json, "evaluation"))
        return fail(error, ERROR_INPUT, "%s is not a report: it needs a schemaVersion and an evaluation", name);
    reader.salvage = json_number(json, "schemaVersion") != REPORT_SCHEMA_VERSION;
    if (!shape_read(&reader, &report_shape, json, stored->report))
        return false;
    stored->report->results = scenarios.results;
    complete_summaries(stored->report);
    return true;
}

struct stored *stored_open(struct arena *arena, const char *path, struct error *error)
{
    bool is_file = path_is_file(path);
    if (is_file ? text_ends_with(path, ".zip") : !path_is_folder(path)) {
        error_set(error, ERROR_INPUT,
                  is_file ? "%s is an archive: unzip it, and name the folder" : "there is no artifact %s", path);
        return nullptr;
    }
    struct stored *stored = NEW(arena, struct stored);
    stored->name = is_file ? path_folder(arena, path) : path;
    stored->folder = text_or(path_real(arena, stored->name), stored->name);
    stored->report = NEW(arena, struct report);
    struct arena *scratch = arena_new();
    bool ok = read_report(arena, scratch, stored, is_file ? path_name(path) : "report.json", error);
    arena_free(scratch);
    return ok ? stored : nullptr;
}

struct stored *stored_open_current(struct arena *arena, const char *path, struct error *error)
{
    struct stored *stored = stored_open(arena, path, error);
    if (!stored || stored->report->schema_version == REPORT_SCHEMA_VERSION)
        return stored;
    error_set(error, ERROR_INPUT, "%s has schemaVersion %d, and this needs %d", path, stored->report->schema_version,
              REPORT_SCHEMA_VERSION);
    return nullptr;
}

bool stored_check_output(struct arena *arena, const struct stored *stored, const char *output, struct error *error)
{
    return !text_equal(stored->folder, path_real(arena, output)) ||
           fail(error, ERROR_INPUT, "the new artifact would replace %s: move that one, or pass --output", stored->name);
}
