#include "artifact/file_store.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "capture/image/blank.h"

const char *file_store_put(struct file_store *files, struct bytes file, const char *extension, struct error *error)
{
    struct arena *scratch = arena_new();
    const char *name = arena_printf(scratch, "%s/%.20s.%s",
                                    text_equal(extension, "png") || text_equal(extension, "jpg") ? "images"
                                    : text_equal(extension, SCENE_EXTENSION)                     ? "scenes"
                                                                                                 : "traces",
                                    digest_bytes(scratch, file.data, file.length), extension);
    const char *path = table_get(&files->stored, name);
    if (!path && file_write(path_join(scratch, files->folder, name), file.data, file.length, error)) {
        path = arena_strdup(files->arena, name);
        table_set(files->arena, &files->stored, path, path);
    }
    arena_free(scratch);
    return path;
}

static struct stored_picture *add_new(struct file_store *files, struct arena *scratch, struct bytes png,
                                      const char *hash, struct error *error)
{
    struct image image;
    const char *path = nullptr;
    if (!image_decode(scratch, "the browser's screenshot", png, &image, error) ||
        !(path = file_store_put(files, png, "png", error)))
        return nullptr;
    struct stored_picture *entry = NEW(files->arena, struct stored_picture);
    entry->picture = (struct picture){
        .path = path,
        .sha256 = arena_strdup(files->arena, hash),
        .pixel_sha256 = image_hash(files->arena, &image),
        .width = image.width,
        .height = image.height,
        .blank = image_is_one_colour(&image),
    };
    table_set(files->arena, &files->entries, entry->picture.sha256, entry);
    return entry;
}

struct stored_picture *file_store_add_png(struct file_store *files, struct bytes png, struct error *error)
{
    struct arena *scratch = arena_new();
    const char *hash = digest_bytes(scratch, png.data, png.length);
    struct stored_picture *entry = table_get(&files->entries, hash);
    if (!entry)
        entry = add_new(files, scratch, png, hash, error);
    arena_free(scratch);
    return entry;
}
