/* The files of an HTTP archive: its log, and the bodies that Playwright keeps beside it, in a folder or a zip. */
#pragma once

#include "base/json.h"
#include "base/table.h"
#include "base/zip_reader.h"

constexpr int HAR_FILE_LIMIT = 512 * MEGABYTE;

struct har_files {
    struct arena *arena;
    const char *name; /* of the log, for messages */
    const cJSON *log;
    /* private */
    const char *folder; /* of the log */
    const struct zip_reader *zip;
    struct table bodies;
};

[[nodiscard]] bool har_files_open(struct arena *arena, const char *path, struct har_files *files, struct error *error);
/* The file that an entry's `_file` names. It must lie in the log's folder or below. */
[[nodiscard]] const struct bytes *har_files_body(struct har_files *files, const char *name, struct error *error);
