/* The approved images beside a corpus: SNAPSHOTS/SCENARIO/NAME@ENVIRONMENT.png, where the environment is what pixels
 * depend on, such as chrome156-swiftshader-x86_64-amd. Masks that move are kept next to the image, as .masks.json. */
#pragma once

#include "base/buffer.h"
#include "model/environment.h"
#include "model/sample.h"

/* The NAME of a final screenshot that was approved. No snapshot can have it. */
#define FINAL_SCREENSHOT_NAME "final+screenshot"

struct approved {
    const char *path;
    const char *differences; /* from the environment that was asked about; null if there are none */
    box_list masks;
    const char *mask_rules;
};
typedef LIST(struct approved) approved_list;

/* The image of this environment; or if there is none, those of all others, the nearest first. */
[[nodiscard]] bool snapshot_store_find(struct arena *arena, const char *folder, const char *scenario_id,
                                       const char *name, const struct environment *environment, approved_list *found,
                                       struct error *error);
/* The hashes of a snapshot's approved images, of every environment. */
string_list snapshot_store_hashes(struct arena *arena, const char *folder, const char *scenario_id, const char *name);
/* A picture without a name is the final screenshot. Gives the path, and whether that changed anything. */
[[nodiscard]] const char *snapshot_store_put(struct arena *arena, const char *folder, const char *scenario_id,
                                             const struct picture *picture, struct bytes png,
                                             const struct environment *environment, bool *changed, struct error *error);

/* Where the scene of an approved image is kept, if it has one. */
const char *snapshot_store_scene_path(struct arena *arena, const char *image_path);

/* NAME.masks.json, beside an approved image. */
extern const struct shape mask_file_shape;
