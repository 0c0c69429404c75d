#include "config/har_files.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

static const struct zip_limits limits = {.entries = 200000, .bytes = HAR_FILE_LIMIT};

static bool open_zip(struct har_files *files, const char *path, struct error *error)
{
    if (!(files->zip = zip_reader_open(files->arena, path, limits, error)))
        return false;
    string_list names = zip_reader_names(files->zip);
    FOR_EACH (name, names) {
        struct bytes text;
        if (!text_ends_with(*name, ".har"))
            continue;
        files->name = arena_printf(files->arena, "%s: %s", path, text_printable(files->arena, *name));
        files->folder = path_folder(files->arena, *name);
        return zip_reader_read(files->arena, files->zip, *name, &text, error) &&
               (files->log = json_parse(files->arena, files->name, (char *)text.data, text.length, error));
    }
    return fail(error, ERROR_INPUT, "%s holds no .har file", path);
}

bool har_files_open(struct arena *arena, const char *path, struct har_files *files, struct error *error)
{
    *files = (struct har_files){arena, path, .folder = path_real(arena, path_folder(arena, path))};
    if (!path_is_file(path))
        return fail(error, ERROR_INPUT, "there is no recording %s: make it with `framegate record`", path);
    if (file_is_zip(path))
        return open_zip(files, path, error);
    return (files->log = json_read_file(arena, path, HAR_FILE_LIMIT, error)) != nullptr;
}

static bool read_body(struct har_files *files, const char *name, struct bytes *body, struct error *error)
{
    const char *path = path_join(files->arena, files->folder, name);
    if (files->zip)
        return zip_reader_read(files->arena, files->zip, path, body, error);
    const char *real = path_real(files->arena, path);
    if (real && !path_below(files->folder, real))
        return fail(error, ERROR_INPUT, "\"%s\" lies outside the recording's folder", name);
    return file_read(files->arena, path, HAR_FILE_LIMIT, body, error);
}

const struct bytes *har_files_body(struct har_files *files, const char *name, struct error *error)
{
    struct bytes *body = table_get(&files->bodies, name);
    if (!body && !read_body(files, name, body = NEW(files->arena, struct bytes), error))
        return nullptr;
    table_set(files->arena, &files->bodies, name, body);
    return body;
}
