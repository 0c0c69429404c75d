#include "base/zip_reader.h"

#include <stdio.h>
#include <string.h>
#include <zip.h>

#include "base/path.h"
#include "base/table.h"
#include "base/text.h"

struct zip_reader {
    const char *path;
    zip_t *archive;
    string_list names;
    struct table files; /* zip_stat_t by name */
};

bool file_is_zip(const char *path)
{
    char magic[2] = {};
    FILE *file = path_is_file(path) ? fopen(path, "rbe") : nullptr;
    if (!file)
        return false;
    bool is_zip = fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, "PK", sizeof magic) == 0;
    fclose(file);
    return is_zip;
}

static void close_archive(void *archive)
{
    zip_discard(archive);
}

static bool leads_out(struct arena *arena, const char *name)
{
    string_list segments = text_split(arena, name, "/\\");
    return *name == '/' || *name == '\\' || FIND(segments, "..");
}

static bool list_files(struct arena *arena, struct zip_reader *reader, struct zip_limits limits, struct error *error)
{
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(reader->archive, 0), room = limits.bytes;
    if (count > limits.entries)
        return fail(error, ERROR_INPUT, "it has more than the limit of %zu entries", limits.entries);
    for (zip_uint64_t i = 0; i < count; i++) {
        zip_stat_t *file = NEW(arena, zip_stat_t);
        if (zip_stat_index(reader->archive, i, 0, file) != 0)
            return fail(error, ERROR_INPUT, "%s", zip_strerror(reader->archive));
        if (leads_out(arena, file->name))
            return fail(error, ERROR_INPUT, "the name \"%s\" leads out of it", text_printable(arena, file->name));
        if (table_get(&reader->files, file->name))
            return fail(error, ERROR_INPUT, "it has \"%s\" twice", text_printable(arena, file->name));
        if (file->size > room)
            return fail(error, ERROR_INPUT, "unpacked, it is larger than the limit of %zu MB", limits.bytes / MEGABYTE);
        room -= file->size;
        if (text_ends_with(file->name, "/"))
            continue;
        table_set(arena, &reader->files, file->name, file);
        *PUSH(arena, reader->names) = file->name;
    }
    return true;
}

struct zip_reader *zip_reader_open(struct arena *arena, const char *path, struct zip_limits limits, struct error *error)
{
    struct zip_reader *reader = NEW(arena, struct zip_reader);
    int code = ZIP_ER_NOENT;
    *reader = (struct zip_reader){arena_strdup(arena, path),
                                  path_is_file(path) ? zip_open(path, ZIP_RDONLY, &code) : nullptr};
    if (reader->archive) {
        arena_defer(arena, close_archive, reader->archive);
        if (list_files(arena, reader, limits, error))
            return reader;
    } else {
        zip_error_t problem;
        zip_error_init_with_code(&problem, code);
        error_set(error, ERROR_INPUT, "%s", zip_error_strerror(&problem));
        zip_error_fini(&problem);
    }
    error_set(error, ERROR_INPUT, "cannot read %s: %s", path, error->message);
    return nullptr;
}

string_list zip_reader_names(const struct zip_reader *reader)
{
    return reader->names;
}

int64_t zip_reader_size(const struct zip_reader *reader, const char *name)
{
    const zip_stat_t *entry = table_get(&reader->files, name);
    return entry ? (int64_t)entry->size : -1;
}

static bool read_file(struct arena *arena, zip_t *archive, const zip_stat_t *entry, struct bytes *contents,
                      struct error *error)
{
    zip_file_t *file = zip_fopen_index(archive, entry->index, 0);
    if (!file)
        return fail(error, ERROR_INPUT, "%s", zip_strerror(archive));
    *contents = (struct bytes){arena_alloc(arena, entry->size + 1), entry->size};
    /* libzip checks the sum only when it is asked for more than there is. */
    bool is_whole =
        zip_fread(file, contents->data, entry->size) == (zip_int64_t)entry->size && zip_fread(file, &(char){}, 1) == 0;
    if (!is_whole)
        error_set(error, ERROR_INPUT, "%s",
                  zip_error_code_zip(zip_file_get_error(file)) ? zip_file_strerror(file)
                                                               : "it is not of its stated size");
    zip_fclose(file);
    return is_whole;
}

bool zip_reader_read(struct arena *arena, const struct zip_reader *reader, const char *name, struct bytes *contents,
                     struct error *error)
{
    const zip_stat_t *entry = table_get(&reader->files, name);
    return (entry && read_file(arena, reader->archive, entry, contents, error)) ||
           fail(error, ERROR_INPUT, "cannot read \"%s\" in %s: %s", text_printable(arena, name), reader->path,
                entry ? error->message : "there is no such file");
}
