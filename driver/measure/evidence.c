#include "measure/evidence.h"

#include <math.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/text.h"
#include "capture/image/blank.h"
#include "measure/frames.h"
#include "measure/realms.h"
#include "measure/settle.h"

constexpr int MAX_CANVASES = 100;
constexpr int MAX_EXPLAINED_CANVASES = 3;
constexpr int MAX_LABEL_BYTES = 100;

static bool capture(struct visit *visit, struct arena *scratch, struct bytes *png, double deadline_ms,
                    struct error *error)
{
    const struct cdp_call *call = cdp_send(visit->tab->cdp, scratch, visit->tab->session, "Page.captureScreenshot",
                                           "\"format\":\"png\",\"optimizeForSpeed\":true");
    if (!tab_await(visit->tab, call, deadline_ms, error))
        return settle_explain(visit, "a screenshot", error);
    *png = base64_decode(scratch, json_string(call->result, "data"));
    return png->length || fail(error, ERROR_SUBJECT, "the browser could not take a screenshot: %s", call->problem);
}

static void add_mask(struct visit *visit, box_list *masks, const double box[4])
{
    double scale = visit->settings->device_scale_factor, edges[4];
    for (int i = 0; i < 4; i++)
        edges[i] = fmax(0, fmin(IMAGE_MAX_SIDE, i < 2 ? floor(box[i] * scale) : ceil((box[i - 2] + box[i]) * scale)));
    *PUSH(visit->sampler->arena, *masks) =
        (struct box){(int)edges[0], (int)edges[1], (int)(edges[2] - edges[0]), (int)(edges[3] - edges[1])};
}

static bool find_masks(struct visit *visit, box_list *masks, double deadline_ms, struct error *error)
{
    struct buffer selectors = {};
    FOR_EACH (mask, visit->settings->pixels.masks) {
        if (mask->selector)
            buffer_join(&selectors, ",", json_quote(visit->arena, mask->selector));
        else
            add_mask(visit, masks, mask->box.items);
    }
    const cJSON *boxes = nullptr, *box = nullptr;
    if (!realms_ask_top(visit,
                        arena_printf(visit->arena, "prepareScreenshot([%s])", buffer_finish(&selectors, visit->arena)),
                        deadline_ms, &boxes, error))
        return settle_explain(visit, "the page to answer", error);
    cJSON_ArrayForEach (box, boxes)
        add_mask(visit, masks,
                 (double[]){json_number(box, "x"), json_number(box, "y"), json_number(box, "width"),
                            json_number(box, "height")});
    return true;
}

static const char *hash_mask_rules(struct visit *visit)
{
    const struct pixel_rules *rules = &visit->settings->pixels;
    const cJSON *json = json_own(visit->arena, shape_write(&pixel_rules_shape, rules));
    return rules->masks.count
               ? arena_strndup(visit->sampler->arena, digest_json(visit->arena, json_get(json, "masks")), 12)
               : nullptr;
}

static struct stored_picture *store_screenshot(struct visit *visit, struct picture *picture, double deadline_ms,
                                               struct error *error)
{
    struct arena *scratch = arena_new();
    struct bytes png = {};
    box_list masks = {};
    bool ok = (visit->damaged || find_masks(visit, &masks, deadline_ms, error)) &&
              capture(visit, scratch, &png, deadline_ms, error);
    struct stored_picture *entry = ok ? file_store_add_png(visit->sampler->files, png, error) : nullptr;
    if (entry) {
        *picture = entry->picture;
        picture->masks = masks;
        picture->mask_rules = hash_mask_rules(visit);
    }
    arena_free(scratch);
    return entry;
}

bool evidence_screenshot(struct visit *visit, struct picture *picture, double deadline_ms, struct error *error)
{
    return store_screenshot(visit, picture, deadline_ms, error) != nullptr;
}

/* Controls and labels over a blank canvas make a screenshot look alive, so this takes another without them. */
static bool judge_canvases(struct visit *visit, struct stored_picture *entry, double deadline_ms, struct error *error)
{
    struct arena *scratch = arena_new();
    struct bytes png = {};
    struct image image;
    entry->canvases_judged = (realms_ask_each(visit, ASK_WINDOWS, "isolateCanvases()", deadline_ms, error) ||
                              settle_explain(visit, "the page to answer", error)) &&
                             capture(visit, scratch, &png, deadline_ms, error) &&
                             image_decode(scratch, "a screenshot", png, &image, error);
    entry->canvases_blank = entry->canvases_judged && canvases_are_blank(&image);
    arena_free(scratch);
    return entry->canvases_judged;
}

static void keep_canvas(struct visit *visit, const struct realm *realm, const cJSON *json)
{
    struct arena *arena = visit->sampler->arena;
    const char *kind = json_string(json, "kind");
    double first_at = 0;
    FOR_EACH (known, realm->canvases) {
        if ((*known)->id != json_number(json, "id"))
            continue;
        const struct canvas *drawn = frames_drawn_canvas(visit, *known);
        kind = drawn->kind;
        first_at = drawn->first_frame_at ? fmax(drawn->first_frame_at, (*known)->visible_at) : 0;
    }
    *PUSH(arena, visit->sample->canvases) = (struct canvas_state){
        redact_clip(arena, sampler_tidy(visit->arena, visit->sampler, json_string(json, "label")), MAX_LABEL_BYTES),
        arena_strdup(arena, kind), json_int(json, "width"), json_int(json, "height"),
        first_at ? round((first_at - visit->seen.origin_at) * 100) / 100 : NAN};
}

static void keep_shader(struct visit *visit, const cJSON *json)
{
    struct sampler *sampler = visit->sampler;
    const char *source = sampler_tidy(visit->arena, sampler, json_string(json, "source"));
    const char *hash = digest_text(sampler->arena, source);
    if (!table_get(sampler->shader_sources, hash))
        table_set(sampler->arena, sampler->shader_sources, hash, arena_strdup(sampler->arena, source));
    if (!FIND(sampler->series->shaders, hash))
        *PUSH(sampler->arena, sampler->series->shaders) =
            (struct shader){hash, arena_strdup(sampler->arena, json_string(json, "stage"))};
}

static bool collect_state(struct visit *visit, double deadline_ms, struct error *error)
{
    struct sampler *sampler = visit->sampler;
    if (!realms_ask_each(visit, ASK_ALL, sampler->has_detail ? "collect(false)" : "collect(true)", deadline_ms, error))
        return settle_explain(visit, "the page and its workers to answer", error);
    sampler->has_detail = true;
    FOR_EACH (realm, visit->seen.realms) {
        const cJSON *answer = realm_answer((*realm)->question), *json = nullptr;
        const cJSON *canvases = json_get(answer, "canvases"), *shaders = json_get(answer, "shaders");
        cJSON_ArrayForEach (json, canvases)
            if (!json_get(json, "hidden") && visit->sample->canvases.count < MAX_CANVASES)
                keep_canvas(visit, *realm, json);
        cJSON_ArrayForEach (json, shaders)
            keep_shader(visit, json);
        if (!sampler->series->webgl && json_get(answer, "webgl"))
            sampler->series->webgl = json_own(sampler->arena, cJSON_Duplicate(json_get(answer, "webgl"), true));
    }
    return true;
}

static const struct step *last_step(const struct visit *visit, enum step_kind kind)
{
    const step_list *steps = &visit->scenario->steps;
    return steps->count && steps->items[steps->count - 1].kind == kind ? &steps->items[steps->count - 1] : nullptr;
}

/* A journey that has just ended with a snapshot has its screenshot already. */
static struct stored_picture *final_screenshot(struct visit *visit, struct picture *picture, double deadline_ms,
                                               struct error *error)
{
    const struct step *step = last_step(visit, STEP_SNAPSHOT);
    const struct picture *snapshot = step ? FIND(visit->sample->snapshots, step->text) : nullptr;
    if (!snapshot)
        return store_screenshot(visit, picture, deadline_ms, error);
    *picture = *snapshot;
    picture->name = nullptr;
    return table_get(&visit->sampler->files->entries, snapshot->sha256);
}

static bool check_something_shows(struct visit *visit, struct stored_picture *entry, bool journey_ended,
                                  double deadline_ms, struct error *error)
{
    struct picture *picture = visit->sample->screenshot;
    if (visit->settings->canvas && !visit->sample->canvases.count) {
        /* A repeat's last cycle may have unmounted the map, and a journey that failed has a better reason. */
        if (journey_ended && !last_step(visit, STEP_REPEAT))
            visit_fault(visit, FAULT_JOURNEY, nullptr, "no canvas is visible at the end of the journey");
        return true;
    }
    if (visit->settings->canvas) {
        if (!entry->canvases_judged && !FIND(visit->sampler->approved_endings, picture->sha256) &&
            !judge_canvases(visit, entry, deadline_ms, error))
            return false;
        picture->blank = entry->canvases_blank;
    }
    if (picture->blank)
        visit_fault(visit, FAULT_JOURNEY, nullptr, "the %s is blank: it shows one flat colour",
                    visit->settings->canvas ? "canvas" : "page");
    return true;
}

bool evidence_collect(struct visit *visit, bool journey_ended, double deadline_ms, struct error *error)
{
    struct picture picture;
    struct stored_picture *entry = final_screenshot(visit, &picture, deadline_ms, error);
    if (!entry)
        return false;
    visit->sample->screenshot = arena_copy(visit->sampler->arena, &picture, sizeof picture);
    return visit->damaged || (collect_state(visit, deadline_ms, error) &&
                              (!frames_last_at(visit, INFINITY) ||
                               check_something_shows(visit, entry, journey_ended, deadline_ms, error)));
}

bool evidence_explain_no_frame(struct visit *visit, struct error *error)
{
    if (!visit->settings->canvas)
        return fail(error, ERROR_SUBJECT, "the page is blank: it painted no content");
    if (!realms_ask_each(visit, ASK_WINDOWS, "collect(false)", clock_now_ms() + visit->settings->timeout_ms, error))
        return settle_explain(visit, "the page to answer", error);
    string_list reasons = {};
    FOR_EACH (realm, visit->seen.realms) {
        const cJSON *canvases = json_get(realm_answer((*realm)->question), "canvases"), *json = nullptr;
        cJSON_ArrayForEach (json, canvases)
            if (reasons.count < MAX_EXPLAINED_CANVASES)
                *PUSH(visit->arena, reasons) =
                    json_get(json, "hidden")
                        ? arena_printf(visit->arena, "%s cannot be seen: %s", json_string(json, "label"),
                                       json_string(json, "hidden"))
                        : arena_printf(visit->arena, "%s is blank: nothing was drawn on it (a clear is not a draw)",
                                       json_string(json, "label"));
    }
    return fail(error, ERROR_SUBJECT, "no visible frame: %s",
                reasons.count ? text_join(visit->arena, &reasons, "; ")
                              : "the page has no canvas with a context. If none is meant, set \"canvas\": false in a "
                                "corpus, as `framegate init` does");
}
