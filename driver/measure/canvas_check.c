#include "measure/canvas_check.h"

#include <math.h>
#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "browser/capture.h"
#include "capture/image/blank.h"

/* A canvas under this share of the largest is a legend or a scale bar, and may well be one colour. */
constexpr double LEAST_AREA_SHARE = 0.25;
constexpr int MAX_JUDGED = 8;
constexpr int MAX_LABEL_BYTES = 100;

struct candidate {
    const struct realm *realm;
    int id;
    const char *label;
    double area;
};
typedef LIST(struct candidate) candidate_list;

/* An overlay may be empty. If it hides the map under it, that one is found to be covered. */
static bool list_candidates(struct page *page, candidate_list *candidates, double *largest, struct error *error)
{
    if (!realms_ask_each(&page->realms, ASK_WINDOWS, "listCanvases()", error))
        return false;
    FOR_EACH (realm, page->realms.all) {
        const cJSON *canvases = script_value((*realm)->question), *json = nullptr;
        cJSON_ArrayForEach (json, canvases) {
            *largest = fmax(*largest, json_number(json, "area"));
            if (!json_true(json, "isOverlay"))
                *PUSH(page->arena, *candidates) = (struct candidate){
                    *realm, json_int(json, "id"), json_string(json, "label"), json_number(json, "area")};
        }
    }
    return true;
}

static bool shoot(struct page *page, struct arena *arena, const struct candidate *canvas, bool alone,
                  struct image *image, struct error *error)
{
    struct realms *realms = &page->realms;
    struct bytes png = {};
    FOR_EACH (entry, realms->all) {
        struct realm *realm = *entry;
        const char *call =
            arena_printf(arena, "isolateCanvas(%d, %s)", realm == canvas->realm ? canvas->id : 0, json_boolean(alone));
        realm->question = realm->is_window && !realm->gone ? realm_ask(realms, realm, call) : nullptr;
    }
    return realms_await_answers(realms, error) && tab_screenshot(page->tab, arena, &png, error) &&
           image_decode(arena, "a screenshot", png, image, error);
}

static bool judge_canvas(struct page *page, struct arena *arena, const struct candidate *canvas,
                         const struct image *whole, enum canvas_verdict *verdict, struct error *error)
{
    struct image alone, without;
    if (!shoot(page, arena, canvas, true, &alone, error))
        return false;
    *verdict = canvas_is_blank(&alone) ? CANVAS_BLANK : CANVAS_SHOWS;
    if (*verdict == CANVAS_BLANK || canvas_shows_in(&alone, whole))
        return true;
    /* It may still show through something, which it does if the page looks different without it. */
    if (!shoot(page, arena, canvas, false, &without, error))
        return false;
    if (images_are_equal(&without, whole))
        *verdict = CANVAS_COVERED;
    return true;
}

static bool judge_canvases(struct page *page, struct arena *scratch, struct stored_picture *stored, struct error *error)
{
    struct file_store *files = page->options.files;
    candidate_list candidates = {};
    double largest = 0;
    struct bytes png;
    struct image whole;
    if (!list_candidates(page, &candidates, &largest, error) ||
        !file_read(scratch, path_join(scratch, files->folder, stored->picture.path), IMAGE_FILE_LIMIT, &png, error) ||
        !image_decode(scratch, "a screenshot", png, &whole, error))
        return false;
    enum canvas_verdict worst = image_is_one_colour(&whole) && !candidates.count ? CANVAS_BLANK : CANVAS_SHOWS;
    int judged = 0;
    bool any_shows = false;
    FOR_EACH (canvas, candidates) {
        enum canvas_verdict verdict = CANVAS_SHOWS;
        if (canvas->area < largest * LEAST_AREA_SHARE || judged++ >= MAX_JUDGED)
            continue;
        if (!judge_canvas(page, scratch, canvas, &whole, &verdict, error))
            return false;
        any_shows |= verdict == CANVAS_SHOWS;
        if (verdict > worst)
            stored->faulty_canvas = sample_log_clip(page->log, files->arena, canvas->label, MAX_LABEL_BYTES);
        worst = verdict > worst ? verdict : worst;
    }
    /* One of several maps may lie behind a tab or a panel. */
    stored->canvases = worst == CANVAS_COVERED && any_shows ? CANVAS_SHOWS : worst;
    return true;
}

bool canvas_check(struct page *page, struct stored_picture *stored, struct error *error)
{
    struct arena *scratch = arena_new();
    bool ok = judge_canvases(page, scratch, stored, error);
    arena_free(scratch);
    return ok;
}
