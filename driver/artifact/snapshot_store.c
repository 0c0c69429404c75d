#include "artifact/snapshot_store.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "capture/image/image.h"

constexpr int KEY_PARTS = 4;
static const char *const part_names[KEY_PARTS] = {"browser", "renderer", "architecture", "CPU vendor"};

struct mask_file {
    box_list masks;
    const char *rules;
};
static const struct field mask_file_fields[] = {
    {FIELD("masks", OBJECT, mask_file, masks), nullptr, FIELD_LIST, &box_shape},
    {FIELD("rules", STRING, mask_file, rules), "A hash of the scenario's masks. Under other ones, these do not apply."},
};
const struct shape mask_file_shape = {SHAPE("masks", mask_file, mask_file_fields)};

/* An artifact's environment may come from a stranger, and goes into a file name. */
static const char *plain(struct arena *arena, const char *text)
{
    char *copy = arena_strndup(arena, text_or(text, "unknown"), strnlen(text_or(text, "unknown"), 24));
    for (char *c = copy; *c; c++)
        *c = isalnum((unsigned char)*c) ? (char)tolower((unsigned char)*c) : '_';
    return *copy ? copy : "unknown";
}

static const char *key_of(struct arena *arena, const struct environment *environment)
{
    const char *renderer = environment_renderer_name(environment), *vendor = environment->host.cpu_vendor;
    if (renderer == environment->renderer)
        renderer = arena_printf(arena, "gpu%.8s", digest_text(arena, text_or(renderer, "")));
    vendor = text_equal(vendor, "AuthenticAMD") ? "amd" : text_equal(vendor, "GenuineIntel") ? "intel" : vendor;
    return arena_printf(arena, "chrome%d-%s-%s-%s", environment->browser_major, plain(arena, renderer),
                        plain(arena, environment->host.architecture), plain(arena, vendor));
}

static string_list differences_between(struct arena *arena, const char *approved_key, const char *key)
{
    string_list theirs = text_split(arena, approved_key, "-"), ours = text_split(arena, key, "-"), differences = {};
    for (size_t i = 0; i < KEY_PARTS; i++) {
        const char *their_part = i < theirs.count ? theirs.items[i] : "unknown";
        if (i >= ours.count || !text_equal(their_part, ours.items[i]))
            *PUSH(arena, differences) = arena_printf(arena, "%s %s, here %s", part_names[i], their_part, ours.items[i]);
    }
    return differences;
}

static const char *masks_path(struct arena *arena, const char *image_path)
{
    return arena_printf(arena, "%.*s.masks.json", (int)(strlen(image_path) - strlen(".png")), image_path);
}

const char *snapshot_store_scene_path(struct arena *arena, const char *image_path)
{
    return arena_printf(arena, "%.*s." SCENE_EXTENSION, (int)(strlen(image_path) - strlen(".png")), image_path);
}

static bool read_masks(struct arena *arena, struct approved *approved, struct error *error)
{
    const char *path = masks_path(arena, approved->path);
    if (!path_is_file(path))
        return true;
    const struct mask_file *file = shape_read_file(arena, &mask_file_shape, path, nullptr, error);
    if (file) {
        approved->masks = file->masks;
        approved->mask_rules = file->rules;
    }
    return file != nullptr;
}

static bool is_image_of(const char *file, const char *name)
{
    return text_starts_with(file, name) && file[strlen(name)] == '@' && text_ends_with(file, ".png");
}

bool snapshot_store_find(struct arena *arena, const char *folder, const char *scenario_id, const char *name,
                         const struct environment *environment, approved_list *found, struct error *error)
{
    folder = path_join(arena, folder, scenario_id);
    const char *key = key_of(arena, environment), *prefix = arena_printf(arena, "%s@", name);
    string_list files = folder_list(arena, folder);
    *found = (approved_list){};
    for (size_t distance = 0; distance <= KEY_PARTS && !(distance == 1 && found->count); distance++) {
        /* Backwards, so that of two browsers the later comes first. */
        for (size_t i = files.count; i--;) {
            const char *file = files.items[i];
            if (!is_image_of(file, name))
                continue;
            const char *their_key =
                arena_strndup(arena, file + strlen(prefix), strlen(file) - strlen(prefix) - strlen(".png"));
            string_list differences = differences_between(arena, their_key, key);
            if (differences.count != distance)
                continue;
            struct approved *approved = PUSH(arena, *found);
            *approved = (struct approved){path_join(arena, folder, file),
                                          distance ? text_join(arena, &differences, "; ") : nullptr};
            if (!read_masks(arena, approved, error))
                return false;
        }
    }
    return true;
}

string_list snapshot_store_hashes(struct arena *arena, const char *folder, const char *scenario_id, const char *name)
{
    folder = path_join(arena, folder, scenario_id);
    string_list files = folder_list(arena, folder), hashes = {};
    FOR_EACH (file, files) {
        const char *hash = is_image_of(*file, name)
                               ? digest_file(arena, path_join(arena, folder, *file), 0, IMAGE_FILE_LIMIT)
                               : nullptr;
        if (hash)
            *PUSH(arena, hashes) = hash;
    }
    return hashes;
}

const char *snapshot_store_put(struct arena *arena, const char *folder, const char *scenario_id,
                               const struct picture *picture, struct bytes png, const struct environment *environment,
                               bool *changed, struct error *error)
{
    const char *path = arena_printf(arena, "%s/%s/%s@%s.png", folder, scenario_id,
                                    text_or(picture->name, FINAL_SCREENSHOT_NAME), key_of(arena, environment));
    *changed = !text_equal(digest_file(arena, path, 0, UINT64_MAX), picture->sha256);
    if (*changed && !file_write(path, png.data, png.length, error))
        return nullptr;
    if (!picture->masks.count) {
        unlink(masks_path(arena, path));
        return path;
    }
    const cJSON *masks =
        json_own(arena, shape_write(&mask_file_shape, &(struct mask_file){picture->masks, picture->mask_rules}));
    return file_write_text(masks_path(arena, path), json_print_pretty(arena, masks), error) ? path : nullptr;
}
