/* Reads the files in a zip archive into memory. Nothing is ever unpacked to disk. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

struct zip_limits {
    size_t entries;
    size_t bytes; /* of all the files, unpacked */
};

struct zip_reader;

/* By the file's first bytes. */
bool file_is_zip(const char *path);
/* Fails if the archive is past a limit, has a name twice, or has one that leads out of it. Closed with the arena. */
[[nodiscard]] struct zip_reader *zip_reader_open(struct arena *arena, const char *path, struct zip_limits limits,
                                                 struct error *error);
/* Of the files, in the archive's order. Folders are left out. */
string_list zip_reader_names(const struct zip_reader *reader);
/* The unpacked size that the archive states for a file, or -1 if it has none of that name. */
int64_t zip_reader_size(const struct zip_reader *reader, const char *name);
/* Checks the file's size and checksum. A NUL follows the bytes. */
[[nodiscard]] bool zip_reader_read(struct arena *arena, const struct zip_reader *reader, const char *name,
                                   struct bytes *contents, struct error *error);
