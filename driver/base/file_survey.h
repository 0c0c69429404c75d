/* Notices, by looking again, that what files hold has changed. Unlike inotify, that survives a build which replaces its
 * folder, and works on a container's mounts. */
#pragma once

#include "base/list.h"
#include "base/table.h"

/* Zeroed but for the arena, it knows no file yet. */
struct file_survey {
    struct arena *arena;
    const char *ignored; /* the real path of a folder that is never entered, or null */
    struct table files;
};

struct files_state {
    const char *digest; /* differs if a file came, went or has other contents */
    double changed_at;  /* when the last was written, in seconds since 1970 */
};

/* A folder stands for the files below it, but for dotfiles and node_modules. Only its first 5,000 entries count. */
struct files_state file_survey_take(struct file_survey *survey, struct arena *arena, const string_list *paths);
