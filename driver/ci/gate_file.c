#include "ci/gate_file.h"

#include <string.h>

#include "artifact/artifact.h"
#include "base/file.h"
#include "base/path.h"

bool gate_file_claim(struct arena *arena, const char *path, struct error *error)
{
    const char *folder = path_folder(arena, path);
    if (path_is_file(folder))
        return fail(error, ERROR_INPUT, "--output takes a folder, and %s is a file", folder);
    if (path_is_file(path) && !artifact_is_our_report(path))
        return fail(error, ERROR_INPUT,
                    "%s is not an earlier report, so it is left alone: choose another folder with --output", path);
    return file_remove(path, error);
}

const char *gate_file_write(struct arena *arena, const struct gate_file *file, struct error *error)
{
    cJSON *json = json_own(arena, shape_write(file->shape, file->report));
    string_list hits = redact_json(arena, file->secrets, json);
    if (hits.count) {
        if (!shape_read(&(struct reader){arena, file->path, error}, file->shape, json,
                        memset(file->report, 0, file->shape->size)))
            return nullptr;
        FOR_EACH (hit, hits)
            checklist_add(arena, file->report, "artifact safety", STATUS_FAILED,
                          "a credential was found and removed at %s", *hit);
        json = json_own(arena, shape_write(file->shape, file->report));
    }
    const char *text = json_print_pretty(arena, json);
    return file_write_text(file->path, text, error) ? text : nullptr;
}
