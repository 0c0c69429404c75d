/* An artifact on disk. It may come from a stranger, so nothing that it says leads outside its folder. */
#pragma once

#include "base/buffer.h"
#include "model/report.h"

constexpr int REPORT_FILE_LIMIT = 512 * MEGABYTE;

struct stored {
    const char *name;   /* as it was given */
    const char *folder; /* a real path */
    struct report *report;
};

/* `path` is the folder or its report.json. A report of another schemaVersion is read as far as it goes. */
[[nodiscard]] struct stored *stored_open(struct arena *arena, const char *path, struct error *error);
/* stored_open for those who can do nothing with another schemaVersion. */
[[nodiscard]] struct stored *stored_open_current(struct arena *arena, const char *path, struct error *error);
/* Gives the real path of one of its files, or null in `real` if there is none. Fails if it lies outside. */
[[nodiscard]] bool stored_locate(struct arena *arena, const struct stored *stored, const char *path, const char **real,
                                 struct error *error);
/* Reads one of its files, which must have the hash if that is not null. */
[[nodiscard]] bool stored_read(struct arena *arena, const struct stored *stored, const char *path, const char *sha256,
                               struct bytes *contents, struct error *error);
/* Fails if writing an artifact to `output` would replace this one. */
[[nodiscard]] bool stored_check_output(struct arena *arena, const struct stored *stored, const char *output,
                                       struct error *error);
