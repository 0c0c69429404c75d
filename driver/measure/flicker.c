#include "measure/flicker.h"

#include "base/digest.h"

/* While a hand moves the view, tiles come and go as they should. */
bool flicker_judges(const struct step *step)
{
    return step && (step->kind == STEP_CLICK || step->kind == STEP_KEY || step->kind == STEP_TYPE ||
                    step->kind == STEP_TAP || step->kind == STEP_SELECT || step->kind == STEP_HOVER ||
                    step->kind == STEP_EVALUATE || step->kind == STEP_RESIZE);
}

bool flicker_watches(const struct scenario *scenario, const struct step *step)
{
    const struct step *next = step ? step + 1 : scenario->steps.items;
    FOR_EACH (later, scenario->steps)
        if (later >= next && step_acts(later))
            return flicker_judges(step) || flicker_judges(later);
    return flicker_judges(step);
}

static bool keep_pictures(struct page *page, const struct step *step, const cJSON *pictures, struct error *error)
{
    struct sample *sample = page->log->sample;
    const cJSON *picture = nullptr;
    sample->flicker_step = step->label;
    cJSON_ArrayForEach (picture, pictures) {
        const char *path =
            file_store_put(page->options.files, base64_decode(page->arena, json_string(picture, "")), "png", error);
        if (!path)
            return false;
        *PUSH(page->log->arena, sample->flicker_pictures) = path;
    }
    return true;
}

bool flicker_take(struct page *page, const struct step *ended, const struct step *next, struct error *error)
{
    const struct scenario *scenario = page->options.scenario;
    bool watches = next && flicker_watches(scenario, next);
    if (!page->scheduler || !(watches || flicker_watches(scenario, ended)))
        return true;
    if (!realms_ask_each(&page->realms, ASK_WINDOWS,
                         arena_printf(page->arena, "findFlicker(%s, %s)", json_boolean(flicker_judges(ended)),
                                      json_boolean(watches)),
                         error))
        return false;
    FOR_EACH (realm, page->realms.all) {
        const cJSON *found = script_value((*realm)->question);
        page->flicker_frames += json_number(found, "frames");
        if (ended && json_number(found, "frames") && !page->log->sample->flicker_step &&
            !keep_pictures(page, ended, json_get(found, "pictures"), error))
            return false;
    }
    return true;
}
