/* Taking pictures of a page, and the steps that do. */
#pragma once

#include "artifact/file_store.h"
#include "measure/pacer.h"
#include "measure/sampler.h"

struct camera {
    struct page *page;
    struct file_store *files;
    struct sampler *sampler;
    picture_list remembered;
};

/* Stores a screenshot, and finds its masks. */
[[nodiscard]] struct stored_picture *camera_take(struct camera *camera, struct picture *picture, struct error *error);

[[nodiscard]] bool step_snapshot(struct camera *camera, const struct step *step, struct error *error);
[[nodiscard]] bool step_remember(struct camera *camera, const struct step *step, struct error *error);
[[nodiscard]] bool step_same_pixels(struct camera *camera, const struct step *step, struct error *error);
