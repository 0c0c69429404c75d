#include "measure/evidence.h"

#include <math.h>

#include "base/digest.h"
#include "base/text.h"
#include "measure/canvas_check.h"
#include "measure/scenes.h"

constexpr int MAX_CANVASES = 100;
constexpr int MAX_EXPLAINED_CANVASES = 3;
constexpr int MAX_LABEL_BYTES = 100;

static void keep_canvas(struct page *page, const struct realm *realm, const cJSON *json)
{
    struct sample_log *log = page->log;
    const struct canvas *known = frames_find_canvas(&page->frames, realm, json_int(json, "id"));
    const struct canvas *drawn = known ? frames_drawn_canvas(&page->frames, known) : nullptr;
    double first_at = drawn && drawn->first_frame_at ? fmax(drawn->first_frame_at, known->visible_at) : NAN;
    *PUSH(log->arena, log->sample->canvases) = (struct canvas_state){
        sample_log_clip(log, log->arena, json_string(json, "label"), MAX_LABEL_BYTES),
        arena_strdup(log->arena, drawn ? drawn->kind : json_string(json, "kind")), json_int(json, "width"),
        json_int(json, "height"), round((first_at - page->realms.origin_at) * 100) / 100};
}

static void keep_shader(struct page *page, struct sampler *sampler, const cJSON *json)
{
    const char *source = sample_log_tidy(page->log, page->arena, json_string(json, "source"));
    const char *hash = digest_text(sampler->arena, source);
    if (!table_get(sampler->shader_sources, hash))
        table_set(sampler->arena, sampler->shader_sources, hash, arena_strdup(sampler->arena, source));
    if (!FIND(sampler->series->shaders, hash))
        *PUSH(sampler->arena, sampler->series->shaders) =
            (struct shader){hash, arena_strdup(sampler->arena, json_string(json, "stage"))};
}

static bool collect_state(struct page *page, struct sampler *sampler, struct error *error)
{
    page->tab->awaited = "the page and its workers to answer";
    if (!realms_ask_each(&page->realms, ASK_ALL, sampler->has_detail ? "collect(false)" : "collect(true)", error))
        return false;
    sampler->has_detail = true;
    FOR_EACH (realm, page->realms.all) {
        const cJSON *answer = script_value((*realm)->question), *json = nullptr;
        const cJSON *canvases = json_get(answer, "canvases"), *shaders = json_get(answer, "shaders");
        cJSON_ArrayForEach (json, canvases)
            if (!json_get(json, "hidden") && page->log->sample->canvases.count < MAX_CANVASES)
                keep_canvas(page, *realm, json);
        cJSON_ArrayForEach (json, shaders)
            keep_shader(page, sampler, json);
        drawers_keep(page, sampler, json_get(answer, "drawers"));
        if (!sampler->series->webgl && json_get(answer, "webgl"))
            sampler->series->webgl = json_own(sampler->arena, cJSON_Duplicate(json_get(answer, "webgl"), true));
    }
    return true;
}

/* A journey that has just ended with a snapshot has its screenshot already. */
static struct stored_picture *final_screenshot(struct camera *camera, struct picture *picture, struct error *error)
{
    const struct step *step = scenario_last_step(camera->page->options.scenario, STEP_SNAPSHOT);
    const struct picture *snapshot = step ? FIND(camera->page->log->sample->snapshots, step->text) : nullptr;
    if (!snapshot) {
        struct stored_picture *stored = camera_take(camera, picture, error);
        return stored && scene_take(camera->page, camera->sampler, picture, false, error) ? stored : nullptr;
    }
    *picture = *snapshot;
    picture->name = nullptr;
    return table_get(&camera->files->entries, snapshot->sha256);
}

static bool check_something_shows(struct page *page, const struct sampler *sampler, struct stored_picture *stored,
                                  bool journey_ended, struct error *error)
{
    struct sample_log *log = page->log;
    struct picture *picture = log->sample->screenshot;
    if (log->settings->canvas && !log->sample->canvases.count) {
        /* A repeat's last cycle may have unmounted the map, and a journey that failed has a better reason. */
        if (journey_ended && !scenario_last_step(sampler->scenario, STEP_REPEAT))
            sample_log_fault(log, (struct fault_facts){FAULT_NO_CANVAS_AT_END});
        return true;
    }
    /* A page that had not finished may well be blank so far. */
    if (page->is_hidden || (log->stop && log->stop->code == FAULT_TIMED_OUT))
        return true;
    if (log->settings->canvas) {
        if (!stored->canvases && !FIND(sampler->approved_endings, picture->sha256) &&
            !canvas_check(page, stored, error))
            return false;
        picture->blank = stored->canvases == CANVAS_BLANK;
        log->sample->is_covered = stored->canvases == CANVAS_COVERED;
        /* After a step, what covers it may be a dialog that was meant to open. An error, such as a lost context, says
         * more. */
        if (log->sample->is_covered && !scenario_acts(sampler->scenario) && !log->sample->errors[KIND_PAGE].count)
            sample_log_fault(log, (struct fault_facts){FAULT_COVERED, .source = stored->faulty_canvas});
    }
    if (picture->blank)
        sample_log_fault(
            log, (struct fault_facts){FAULT_BLANK, log->settings->canvas ? "canvas" : "page",
                                      .source = log->sample->canvases.count > 1 ? stored->faulty_canvas : nullptr});
    return true;
}

bool evidence_collect(struct camera *camera, struct sampler *sampler, bool journey_ended, struct error *error)
{
    struct page *page = camera->page;
    struct picture picture;
    struct stored_picture *stored = final_screenshot(camera, &picture, error);
    if (!stored)
        return false;
    page->log->sample->screenshot = arena_copy(page->log->arena, &picture, sizeof picture);
    return page->damaged || (collect_state(page, sampler, error) &&
                             (!frames_last_at(&page->frames, INFINITY) ||
                              check_something_shows(page, sampler, stored, journey_ended, error)));
}

bool evidence_explain_no_frame(struct page *page, struct error *error)
{
    struct arena *arena = page->arena;
    if (!page->log->settings->canvas)
        return sample_log_stop(page->log, error, (struct fault_facts){FAULT_NO_CONTENT});
    page_restart_timeout(page);
    page->tab->awaited = "the page to answer";
    if (!realms_ask_each(&page->realms, ASK_WINDOWS, "collect(false)", error))
        return false;
    string_list reasons = {};
    FOR_EACH (realm, page->realms.all) {
        const cJSON *canvases = json_get(script_value((*realm)->question), "canvases"), *json = nullptr;
        cJSON_ArrayForEach (json, canvases)
            if (reasons.count < MAX_EXPLAINED_CANVASES)
                *PUSH(arena, reasons) =
                    json_get(json, "hidden")
                        ? arena_printf(arena, "%s cannot be seen: %s", json_string(json, "label"),
                                       json_string(json, "hidden"))
                        : arena_printf(arena, "%s is blank: nothing was drawn on it (a clear is not a draw)",
                                       json_string(json, "label"));
    }
    return sample_log_stop(page->log, error,
                           (struct fault_facts){reasons.count ? FAULT_NO_FRAME : FAULT_NO_CANVAS,
                                                .detail = text_join(arena, &reasons, "; ")});
}
