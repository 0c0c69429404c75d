#include "artifact/stored_artifact.h"

#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/zip_reader.h"

/* A folder's files are capped one by one, and so are a zip's. These bound what merely opening one costs. */
static const struct zip_limits zip_limits = {200000, 4096UL * MEGABYTE};

struct stored_zip {
    const struct zip_reader *reader;
    const char *prefix; /* the artifact's folder within it, with its slash; or "" */
};

/* `found` gets the file's real path or its name in the zip, or null if there is none. */
static bool find_file(struct arena *arena, const struct stored *stored, const char *path, const char **found,
                      struct error *error)
{
    if (stored->zip) {
        const char *name = arena_printf(arena, "%s%s", stored->zip->prefix, path);
        *found = zip_reader_size(stored->zip->reader, name) >= 0 ? name : nullptr;
    } else {
        *found = path_real(arena, path_join(arena, stored->folder, path));
    }
    if (*path == '/' || strstr(path, "..") || (*found && !stored->zip && !path_below(stored->folder, *found)))
        return fail(error, ERROR_INPUT, "%s: the path \"%s\" leads outside the artifact", stored->name, path);
    return true;
}

static bool read_found(struct arena *arena, const struct stored *stored, const char *found, int limit,
                       struct bytes *contents, struct error *error)
{
    if (!stored->zip)
        return file_read(arena, found, (size_t)limit, contents, error);
    if (zip_reader_size(stored->zip->reader, found) > limit)
        return fail(error, ERROR_INPUT, "cannot read \"%s\" in %s: it is larger than the limit of %d MB", found,
                    stored->name, limit / MEGABYTE);
    return zip_reader_read(arena, stored->zip->reader, found, contents, error);
}

bool stored_has(struct arena *arena, const struct stored *stored, const char *path, bool *has, struct error *error)
{
    const char *found = nullptr;
    bool ok = find_file(arena, stored, path, &found, error);
    *has = found != nullptr;
    return ok;
}

bool stored_locate(struct arena *arena, const struct stored *stored, const char *path, const char **real,
                   struct error *error)
{
    if (!find_file(arena, stored, path, real, error))
        return false;
    if (!*real || !stored->zip)
        return true;
    struct bytes contents;
    const char *folder = folder_scratch(arena, error);
    if (!folder || !read_found(arena, stored, *real, INPUT_FILE_LIMIT, &contents, error))
        return false;
    /* The zip's name is part of the path, for the messages about the file. */
    *real = arena_printf(arena, "%s/%s/%s", folder, path_name(stored->name), path);
    return file_write(*real, contents.data, contents.length, error);
}

bool stored_read(struct arena *arena, const struct stored *stored, const char *path, const char *sha256,
                 struct bytes *contents, struct error *error)
{
    const char *found = nullptr;
    if (!find_file(arena, stored, path, &found, error))
        return false;
    if (!found)
        return fail(error, ERROR_INPUT, "%s lacks its file %s", stored->name, path);
    return read_found(arena, stored, found, REPORT_FILE_LIMIT, contents, error) &&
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

/* GitHub zips the folder's contents, and GitLab the folder itself. */
static const struct stored_zip *open_zip(struct arena *arena, const char *path, struct error *error)
{
    struct stored_zip *zip = NEW(arena, struct stored_zip);
    *zip = (struct stored_zip){zip_reader_open(arena, path, zip_limits, error), ""};
    if (!zip->reader || zip_reader_size(zip->reader, "report.json") >= 0)
        return zip->reader ? zip : nullptr;
    string_list names = zip_reader_names(zip->reader), folders = {};
    FOR_EACH (name, names)
        if (text_ends_with(*name, "/report.json"))
            *PUSH(arena, folders) = arena_strndup(arena, *name, (size_t)(path_name(*name) - *name));
    if (folders.count > 1) {
        error_set(error, ERROR_INPUT, "%s holds %zu artifacts: unzip it, and name one of %s", path, folders.count,
                  text_clean(arena, text_join(arena, &folders, ", "), 1000));
        return nullptr;
    }
    zip->prefix = folders.count ? folders.items[0] : "";
    return zip;
}

struct stored *stored_open(struct arena *arena, const char *path, struct error *error)
{
    bool is_file = path_is_file(path), is_zip = is_file && (file_is_zip(path) || text_ends_with(path, ".zip")),
         is_report = is_file && !is_zip;
    if (!is_file && !path_is_folder(path)) {
        error_set(error, ERROR_INPUT, "there is no artifact %s", path);
        return nullptr;
    }
    struct stored *stored = NEW(arena, struct stored);
    stored->name = is_report ? path_folder(arena, path) : path;
    if (!is_zip)
        stored->folder = text_or(path_real(arena, stored->name), stored->name);
    else if (!(stored->zip = open_zip(arena, path, error)))
        return nullptr;
    stored->report = NEW(arena, struct report);
    struct arena *scratch = arena_new();
    bool ok = read_report(arena, scratch, stored, is_report ? path_name(path) : "report.json", error);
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
    return stored->zip || !text_equal(stored->folder, path_real(arena, output)) ||
           fail(error, ERROR_INPUT, "the new artifact would replace %s: move that one, or pass --output", stored->name);
}
