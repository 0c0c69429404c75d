/* The artifact's images. Each is named after its hash, so equal bytes are decoded and written once. */
#pragma once

#include "base/buffer.h"
#include "base/table.h"
#include "model/sample.h"

struct file_store {
    struct arena *arena;
    const char *folder; /* the artifact's */
    struct table entries, stored;
};

enum canvas_verdict : int { CANVAS_UNJUDGED, CANVAS_SHOWS, CANVAS_COVERED, CANVAS_BLANK };

struct stored_picture {
    struct picture picture;       /* blank if it has only one colour */
    enum canvas_verdict canvases; /* the worst of those on a page that looked like this */
    const char *faulty_canvas;
};

[[nodiscard]] struct stored_picture *file_store_add_png(struct file_store *files, struct bytes png,
                                                        struct error *error);
/* Stores a file without looking into it, and gives its path within the artifact. */
[[nodiscard]] const char *file_store_put(struct file_store *files, struct bytes file, const char *extension,
                                         struct error *error);
