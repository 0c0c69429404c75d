#include "report/gate_file.h"

#include <string.h>

#include "base/file.h"

const char *gate_file_write(struct arena *arena, const struct gate_file *file, const char *path, struct error *error)
{
    cJSON *json = json_own(arena, shape_write(file->shape, file->report));
    string_list hits = redact_json(arena, file->secrets, json);
    if (hits.count) {
        if (!shape_read(&(struct reader){arena, path, error}, file->shape, json,
                        memset(file->report, 0, file->shape->size)))
            return NULL;
        FOR_EACH (hit, hits)
            ledger_add(arena, file->report, "artifact safety", STANDING_FAILED,
                       "a credential was found and removed at %s", *hit);
        json = json_own(arena, shape_write(file->shape, file->report));
    }
    const char *text = json_print_pretty(arena, json);
    return file_write_text(path, text, error) ? text : NULL;
}
