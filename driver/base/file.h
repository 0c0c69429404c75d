/* Whole files and folders. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

/* Reads a regular file of at most `limit` bytes. A NUL follows the bytes. */
[[nodiscard]] bool file_read(struct arena *arena, const char *path, size_t limit, struct bytes *contents,
                             struct error *error);
/* Replaces the file in one step, making its folder if needed: a crash leaves the old file or the new one. */
[[nodiscard]] bool file_write(const char *path, const void *data, size_t length, struct error *error);
typedef string_list text_parts;
[[nodiscard]] bool file_write_parts(const char *path, const text_parts *parts, struct error *error);
[[nodiscard]] bool file_write_text(const char *path, const char *text, struct error *error);
/* It is no error if the file is not there. */
[[nodiscard]] bool file_remove(const char *path, struct error *error);
/* What file_write leaves behind when it is killed has a name that begins so. */
#define FILE_UNFINISHED_PREFIX ".framegate-unfinished-"
bool file_is_unfinished(const char *name);

[[nodiscard]] bool folder_make(const char *path, struct error *error);
/* The names in a folder, sorted. Empty if it cannot be read. */
string_list folder_list(struct arena *arena, const char *path);
/* Removes a file or a whole folder. Links are not followed. */
void folder_remove(const char *path);

/* A private temporary folder, removed with the arena. Those that killed runs left behind are removed first. */
[[nodiscard]] const char *folder_scratch(struct arena *arena, struct error *error);
/* Takes an exclusive lock on a folder until the arena is freed. False if another process holds it. */
bool folder_lock(struct arena *arena, const char *path);
