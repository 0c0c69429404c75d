/* File names. */
#pragma once

#include "base/arena.h"

/* `name` under `folder`, or `name` itself if it is absolute. */
char *path_join(struct arena *arena, const char *folder, const char *name);
char *path_folder(struct arena *arena, const char *path);
const char *path_name(const char *path);
/* With links resolved; null if it does not exist. */
char *path_real(struct arena *arena, const char *path);
/* The part of `path` below `folder` ("" for the folder itself), or null if it lies outside. Both are real paths. */
const char *path_below(const char *folder, const char *path);
/* The way from `folder` to `path`, with ".." where needed. Both are real paths. */
char *path_relative(struct arena *arena, const char *folder, const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
/* A program's full name: looked up in PATH unless it has a slash. null if there is none. */
char *path_of_program(struct arena *arena, const char *name);
