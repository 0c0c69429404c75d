#include "measure/screenshots.h"

#include <math.h>

#include "base/digest.h"
#include "browser/capture.h"
#include "measure/picture_checks.h"
#include "measure/questions.h"
#include "measure/scenes.h"

static void add_mask(struct sample_log *log, box_list *masks, const double box[4])
{
    double scale = log->settings->device_scale_factor, edges[4];
    for (int i = 0; i < 4; i++)
        edges[i] = fmax(0, fmin(IMAGE_MAX_SIDE, i < 2 ? floor(box[i] * scale) : ceil((box[i - 2] + box[i]) * scale)));
    *PUSH(log->arena, *masks) =
        (struct box){(int)edges[0], (int)edges[1], (int)(edges[2] - edges[0]), (int)(edges[3] - edges[1])};
}

static bool find_masks(struct page *page, box_list *masks, struct error *error)
{
    struct buffer selectors = {};
    FOR_EACH (mask, page->log->settings->pixels.masks) {
        if (mask->selector)
            buffer_join(&selectors, ",", json_quote(page->arena, mask->selector));
        else
            add_mask(page->log, masks, mask->box.items);
    }
    struct question question = {
        arena_printf(page->arena, "prepareScreenshot([%s])", buffer_finish(&selectors, page->arena)),
        .only_looks = true};
    if (!question_ask(page, &question, error))
        return false;
    const cJSON *box = nullptr;
    cJSON_ArrayForEach (box, question.answer)
        add_mask(page->log, masks,
                 (double[]){json_number(box, "x"), json_number(box, "y"), json_number(box, "width"),
                            json_number(box, "height")});
    return true;
}

static const char *hash_mask_rules(struct page *page)
{
    const struct pixel_rules *rules = &page->log->settings->pixels;
    const cJSON *json = json_own(page->arena, shape_write(&pixel_rules_shape, rules));
    return rules->masks.count ? arena_strndup(page->log->arena, digest_json(page->arena, json_get(json, "masks")), 12)
                              : nullptr;
}

struct stored_picture *camera_take(struct camera *camera, struct picture *picture, struct error *error)
{
    struct page *page = camera->page;
    struct arena *scratch = arena_new();
    struct bytes png = {};
    box_list masks = {};
    bool ok = (page->damaged || find_masks(page, &masks, error)) && tab_screenshot(page->tab, scratch, &png, error);
    struct stored_picture *stored = ok ? file_store_add_png(camera->files, png, error) : nullptr;
    if (stored) {
        *picture = stored->picture;
        picture->masks = masks;
        picture->mask_rules = hash_mask_rules(page);
    }
    arena_free(scratch);
    return stored;
}

static bool add_picture(struct camera *camera, const char *name, struct arena *arena, picture_list *pictures,
                        struct error *error)
{
    struct picture picture;
    if (!camera_take(camera, &picture, error))
        return false;
    picture.name = name;
    *PUSH(arena, *pictures) = picture;
    return true;
}

bool step_snapshot(struct camera *camera, const struct step *step, struct error *error)
{
    struct sample_log *log = camera->page->log;
    picture_list *snapshots = &log->sample->snapshots;
    return add_picture(camera, step->text, log->arena, snapshots, error) &&
           scene_take(camera->page, camera->sampler, &snapshots->items[snapshots->count - 1], true, error);
}

bool step_remember(struct camera *camera, const struct step *step, struct error *error)
{
    return add_picture(camera, step->text, camera->page->arena, &camera->remembered, error);
}

bool step_same_pixels(struct camera *camera, const struct step *step, struct error *error)
{
    struct page *page = camera->page;
    struct picture now;
    struct pixel_check check = {};
    return camera_take(camera, &now, error) &&
           pixels_compare(camera->files, &page->log->settings->pixels, FIND(camera->remembered, step->text), &now,
                          &check, error) &&
           (check.outcome == PIXELS_SAME ||
            sample_log_stop(
                page->log, error,
                (struct fault_facts){FAULT_PIXELS_CHANGED, step->text, pixel_check_describe(page->arena, &check)}));
}
