#include "measure/album.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "capture/image/blank.h"

const char *album_store(struct album *album, struct bytes file, const char *extension, struct error *error)
{
    struct arena *scratch = arena_new();
    const char *name = arena_printf(scratch, "%s/%.20s.%s",
                                    text_equal(extension, "png") || text_equal(extension, "jpg") ? "images" : "traces",
                                    digest_bytes(scratch, file.data, file.length), extension);
    const char *path = table_get(&album->stored, name);
    if (!path && file_write(path_join(scratch, album->folder, name), file.data, file.length, error)) {
        path = arena_strdup(album->arena, name);
        table_set(album->arena, &album->stored, path, path);
    }
    arena_free(scratch);
    return path;
}

static struct album_entry *add_new(struct album *album, struct arena *scratch, struct bytes png, const char *hash,
                                   struct error *error)
{
    struct image image;
    const char *path = nullptr;
    if (!image_decode(scratch, "the browser's screenshot", png, &image, error) ||
        !(path = album_store(album, png, "png", error)))
        return nullptr;
    struct album_entry *entry = NEW(album->arena, struct album_entry);
    entry->picture = (struct picture){
        .path = path,
        .sha256 = arena_strdup(album->arena, hash),
        .pixel_sha256 = image_hash(album->arena, &image),
        .width = image.width,
        .height = image.height,
        .blank = image_is_one_colour(&image),
    };
    table_set(album->arena, &album->entries, entry->picture.sha256, entry);
    return entry;
}

struct album_entry *album_add(struct album *album, struct bytes png, struct error *error)
{
    struct arena *scratch = arena_new();
    const char *hash = digest_bytes(scratch, png.data, png.length);
    struct album_entry *entry = table_get(&album->entries, hash);
    if (!entry)
        entry = add_new(album, scratch, png, hash, error);
    arena_free(scratch);
    return entry;
}
