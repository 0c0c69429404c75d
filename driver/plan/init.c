#include "plan/init.h"

#include <string.h>

#include "base/text.h"
#include "capture/scripts.h"
#include "config/corpus.h"
#include "plan/calibrate.h"

constexpr int MAX_ATTEMPTS = 6;
constexpr int MASK_MARGIN = 12;
constexpr int MAX_MASKS = 4;
/* With more of the picture masked, a lost layer could hide. */
constexpr double MAX_MASKED_SHARE = 0.1;

static const struct pixel_check *instability_of(const struct result *result)
{
    FOR_EACH (check, result->pixel_checks)
        if (check->against == AGAINST_SAMPLE)
            return check;
    return nullptr;
}

static bool add_masks(cJSON *scenario, const struct pixel_check *check)
{
    double area = 0;
    FOR_EACH (box, check->regions)
        area += (double)box->width * box->height;
    if (check->region_count > MAX_MASKS || area > check->compared * MAX_MASKED_SHARE || json_get(scenario, "pixels"))
        return false;
    cJSON *masks = cJSON_AddArrayToObject(cJSON_AddObjectToObject(scenario, "pixels"), "masks");
    FOR_EACH (box, check->regions) {
        int x = box->x > MASK_MARGIN ? box->x - MASK_MARGIN : 0, y = box->y > MASK_MARGIN ? box->y - MASK_MARGIN : 0;
        cJSON_AddItemToArray(
            masks, cJSON_CreateIntArray((int[]){x, y, box->width + 2 * MASK_MARGIN, box->height + 2 * MASK_MARGIN}, 4));
    }
    return true;
}

/* Only a page that is otherwise sound may do without a canvas: a map that failed to start has none either. */
static bool only_lacks_canvas(const struct sample *failure)
{
    const fault_list *errors = failure->errors;
    return !errors[KIND_NETWORK].count && !errors[KIND_PAGE].count && !errors[KIND_CONSOLE].count &&
           errors[KIND_JOURNEY].count == 1 && errors[KIND_JOURNEY].items[0].code == FAULT_NO_CANVAS;
}

/* Changes one setting and says why, or returns null if none would help. */
static const char *adjust(cJSON *scenario, const struct result *result)
{
    const struct sample *failure = series_failure(&result->series);
    const struct pixel_check *unstable = instability_of(result);
    if (failure)
        return only_lacks_canvas(failure) && cJSON_AddFalseToObject(scenario, "canvas")
                   ? "The page has no canvas, so its document is timed."
                   : nullptr;
    if (result->series.passes.items[0].animated && !json_get(scenario, "animated")) {
        cJSON_AddTrueToObject(scenario, "animated");
        return "The page never stops drawing, so its frame rate and the work in each frame are measured.";
    }
    return unstable && add_masks(scenario, unstable)
               ? "A small part of the picture still differs between loads, and is masked."
               : nullptr;
}

static void append_steps(cJSON *json, const cJSON *steps)
{
    const cJSON *step = nullptr;
    cJSON_ArrayForEach (step, steps)
        cJSON_AddItemToArray(json_get(json_get(json, "scenarios")->child, "steps"), cJSON_Duplicate(step, true));
}

/* One exact pass of the page, with these steps after its own. Gives null if it cannot be taken. */
static const struct result *try_steps(struct arena *arena, const cJSON *json, const cJSON *steps,
                                      const struct job_options *options)
{
    cJSON *copy = json_own(arena, cJSON_Duplicate(json, true));
    append_steps(copy, steps);
    struct job_options once = *options;
    once.quick = once.unconfirmed = true;
    struct error ignored;
    const struct corpus *corpus = corpus_from_json(arena, copy, DEFAULT_CORPUS, ".", &ignored);
    const struct job *job = corpus ? calibrate_run(arena, corpus, &once, &ignored) : nullptr;
    return job && job->report->results.items->series.passes.count ? job->report->results.items : nullptr;
}

static const struct sample *sound_pass(const struct result *result)
{
    return result && !series_failure(&result->series) ? result->series.passes.items : nullptr;
}

static const cJSON *parse_steps(struct arena *arena, char *text)
{
    return json_own(arena, json_parse_message(text, strlen(text)));
}

/* Adds a click on a feature of the page's map, if there is one to which the page visibly responds. */
static const char *add_pick(struct arena *arena, cJSON *json, const struct sample *asked,
                            const struct job_options *options, bool *is_added)
{
    const cJSON *features = asked && asked->expectations.count ? asked->expectations.items->saw : nullptr,
                *feature = nullptr;
    if (!features || !cJSON_IsArray(features) || !features->child)
        return nullptr;
    cJSON_ArrayForEach (feature, features) {
        const char *place = json_print_flat(arena, feature);
        const cJSON *steps = parse_steps(
            arena,
            arena_printf(arena, "[{\"click\": {\"feature\": %s}, \"name\": \"pick\"}, {\"snapshot\": \"picked\"}]",
                         place));
        const struct sample *tried = sound_pass(try_steps(arena, json, steps, options));
        const struct picture *pictures = tried && tried->snapshots.count == 2 ? tried->snapshots.items : nullptr;
        if ((*is_added = pictures && !text_equal(pictures[0].sha256, pictures[1].sha256))) {
            append_steps(json, steps);
            return arena_printf(arena, "The page responds to a click on the feature %s, so that is a step.",
                                text_printable(arena, place));
        }
    }
    return arena_printf(arena,
                        "No click on the map's top layers changed the picture. A step that picks a feature is written "
                        "{ \"click\": { \"feature\": %s } }.",
                        text_printable(arena, json_print_flat(arena, features->child)));
}

static struct job *run_until_steady(struct arena *arena, cJSON *json, const struct job_options *options,
                                    string_list *notes, struct error *error)
{
    cJSON *scenario = json_get(json, "scenarios")->child;
    struct job *job = nullptr;
    for (const char *note = ""; note && notes->count < MAX_ATTEMPTS;) {
        const struct corpus *corpus = corpus_from_json(arena, json, DEFAULT_CORPUS, ".", error);
        if (!corpus || !(job = calibrate_run(arena, corpus, options, error)))
            return nullptr;
        if ((note = adjust(scenario, job->report->results.items)))
            *PUSH(arena, *notes) = note;
    }
    const struct result *result = job ? job->report->results.items : nullptr;
    if (result && series_failure(&result->series))
        error_set(error, ERROR_SUBJECT, "the page fails, so nothing was written: %s",
                  sample_first_fault(arena, series_failure(&result->series)));
    else if (result && instability_of(result))
        error_set(error, ERROR_SUBJECT, "the page's picture does not repeat, so nothing was written: %s",
                  pixel_check_describe(arena, instability_of(result)));
    else
        return job;
    return nullptr;
}

struct job *plan_init(struct arena *arena, cJSON *json, const struct job_options *options, string_list *notes,
                      struct error *error)
{
    cJSON *scenario = json_get(json, "scenarios")->child, *step = cJSON_CreateObject();
    cJSON_AddStringToObject(step, "snapshot", "loaded");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(scenario, "steps"), step);
    const struct result *survey = try_steps(
        arena, json, parse_steps(arena, arena_strdup(arena, "[{\"expect\": \"" PROBE_HANDLE ".proposePicks()\"}]")),
        options);
    const char *adjusted = survey ? adjust(scenario, survey) : nullptr;
    if (adjusted)
        *PUSH(arena, *notes) = adjusted;
    cJSON *with_pick = json_own(arena, cJSON_Duplicate(json, true));
    bool is_added = false;
    const char *note = adjusted ? nullptr : add_pick(arena, with_pick, sound_pass(survey), options, &is_added);
    size_t note_count = notes->count;
    struct job *job = is_added ? run_until_steady(arena, with_pick, options, notes, &(struct error){}) : nullptr;
    if (!job)
        notes->count = note_count;
    if (note && (job || !is_added))
        *PUSH(arena, *notes) = note;
    return job ? job : run_until_steady(arena, json, options, notes, error);
}
