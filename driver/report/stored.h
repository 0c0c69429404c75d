/* An artifact on disk. It may come from a stranger, so nothing that it says leads outside its folder. */
#pragma once

#include "base/buffer.h"
#include "model/report.h"

enum { REPORT_FILE_LIMIT = 512 * MEGABYTE };

struct stored {
    const char *name;   /* as it was given */
    const char *folder; /* a real path */
    struct report *report;
};

/* `path` is the folder or its report.json. A report of another schemaVersion is read as far as it goes. */
struct stored *stored_open(struct arena *arena, const char *path, struct error *error);
/* stored_open for those who can do nothing with another schemaVersion. */
struct stored *stored_open_current(struct arena *arena, const char *path, struct error *error);
/* Gives the real path of one of its files, or NULL in `real` if there is none. Fails if it lies outside. */
bool stored_locate(struct arena *arena, const struct stored *stored, const char *path, const char **real,
                   struct error *error);
/* Reads one of its files, which must have the hash if that is not NULL. */
bool stored_read(struct arena *arena, const struct stored *stored, const char *path, const char *sha256,
                 struct bytes *contents, struct error *error);
/* Fails if writing an artifact to `output` would replace this one. */
bool stored_check_output(struct arena *arena, const struct stored *stored, const char *output, struct error *error);
