/* How the parts of two scenes differ. */
#pragma once

#include "explain/inquiry.h"

struct part_change {
    const struct scene_part *old, *new; /* one is null if the part was added or removed */
    const char *subject;                /* such as "tramways", or "source stops" */
    const char *text;                   /* such as "line-color #fff -> #fe9" */
    bool is_only_layout;                /* of an element that has moved or changed its size, and nothing else */
};
typedef LIST(struct part_change) part_change_list;

/* `old` and `new` are the series whose resources tell whether data at a URL differ; `old` may be null. */
part_change_list scene_changes(struct arena *arena, const struct scene *before, const struct scene *after,
                               const struct series *old, const struct series *new);

/* The part of that kind, name and map, or null. */
const struct scene_part *scene_find(const struct scene *scene, enum part_kind kind, const char *map, const char *name);

/* A scene in the artifact. Null if `path` is, or if the file is of no use, which is then told among the causes. */
const struct scene *scene_open(struct inquiry *inquiry, const char *path);
