/* An artifact on disk, as a folder or a zip. It may come from a stranger, so nothing that it says leads outside it. */
#pragma once

#include "base/buffer.h"
#include "model/report.h"

constexpr int REPORT_FILE_LIMIT = 512 * MEGABYTE;

struct stored {
    const char *name;   /* as it was given */
    const char *folder; /* a real path; null for a zip */
    struct report *report;
    const struct stored_zip *zip;
};

/* `path` is the folder, its report.json or a zip of it. A report of another schemaVersion is read as far as it goes. */
[[nodiscard]] struct stored *stored_open(struct arena *arena, const char *path, struct error *error);
/* stored_open for those who can do nothing with another schemaVersion. */
[[nodiscard]] struct stored *stored_open_current(struct arena *arena, const char *path, struct error *error);
/* Says whether it has the file. Fails if the path leads outside. */
[[nodiscard]] bool stored_has(struct arena *arena, const struct stored *stored, const char *path, bool *has,
                              struct error *error);
/* Gives the real path of one of its files, or null in `real` if there is none. Fails if it lies outside. A zip's file
 * is copied into a private folder, which lasts as long as the arena. */
[[nodiscard]] bool stored_locate(struct arena *arena, const struct stored *stored, const char *path, const char **real,
                                 struct error *error);
/* Reads one of its files, which must have the hash if that is not null. */
[[nodiscard]] bool stored_read(struct arena *arena, const struct stored *stored, const char *path, const char *sha256,
                               struct bytes *contents, struct error *error);
/* Fails if writing an artifact to `output` would replace this one. */
[[nodiscard]] bool stored_check_output(struct arena *arena, const struct stored *stored, const char *output,
                                       struct error *error);
