/* Which file a URL path means. Nothing outside the mounted folders, and no private dotfile, is ever an answer. */
#pragma once

#include "base/error.h"
#include "base/list.h"

struct mount {
    const char *prefix; /* begins and ends with a slash */
    const char *folder; /* a real path */
};
typedef LIST(struct mount) mount_list;

/* A prefix with one slash at each end. null means the top. */
const char *mounts_prefix(struct arena *arena, const char *prefix);
/* Fails if the folder does not exist. */
[[nodiscard]] bool mounts_add(struct arena *arena, mount_list *mounts, const char *prefix, const char *folder,
                              struct error *error);
/* The real path of the file or folder for a decoded URL path, or null. The longest prefix decides. */
const char *mounts_resolve(struct arena *arena, const mount_list *mounts, const char *url_path);
/* Likewise, but a folder stands for its index.html. */
const char *mounts_find_file(struct arena *arena, const mount_list *mounts, const char *url_path);
