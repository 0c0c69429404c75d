/* The artifact's images. Each is named after its hash, so equal bytes are decoded and written once. */
#pragma once

#include "base/buffer.h"
#include "base/table.h"
#include "model/sample.h"

struct album {
    struct arena *arena;
    const char *folder; /* the artifact's */
    struct table entries, stored;
};

struct album_entry {
    struct picture picture; /* blank if it has only one colour */
    bool canvases_judged, canvases_blank;
};

[[nodiscard]] struct album_entry *album_add(struct album *album, struct bytes png, struct error *error);
/* Stores a file without looking into it, and gives its path within the artifact. */
[[nodiscard]] const char *album_store(struct album *album, struct bytes file, const char *extension,
                                      struct error *error);
