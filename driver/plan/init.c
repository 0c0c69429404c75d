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

/* A copy of the corpus, with these steps after the page's own. */
static cJSON *with_steps(struct arena *arena, const cJSON *json, const char *text)
{
    cJSON *copy = json_own(arena, cJSON_Duplicate(json, true)), *step = nullptr;
    const cJSON *steps = json_own(arena, json_parse_message(arena_strdup(arena, text), strlen(text)));
    cJSON_ArrayForEach (step, steps)
        cJSON_AddItemToArray(json_get(json_get(copy, "scenarios")->child, "steps"), cJSON_Duplicate(step, true));
    return copy;
}

static bool is_never_promising(const struct sample *)
{
    return false;
}

/* One exact pass that asks the page's map for features to pick. Gives null if it cannot be taken. */
static const struct result *take_survey(struct arena *arena, const cJSON *json, const struct job_options *options)
{
    struct job_options once = *options;
    once.quick = true;
    once.is_promising = is_never_promising;
    struct error ignored;
    const struct corpus *corpus =
        corpus_from_json(arena, with_steps(arena, json, "[{\"expect\": \"" PROBE_HANDLE ".proposePicks()\"}]"),
                         DEFAULT_CORPUS, ".", &ignored);
    const struct job *job = corpus ? calibrate_run(arena, corpus, &once, &ignored) : nullptr;
    return job && job->report->results.items->series.passes.count ? job->report->results.items : nullptr;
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

static bool shows_response(const struct sample *pass)
{
    const struct picture *pictures = pass->snapshots.items;
    return pass->passed && pass->snapshots.count == 2 && !text_equal(pictures[0].sha256, pictures[1].sha256);
}

/* Gives the run with a click on one of the features, if the page visibly responds to one, and does so steadily. */
static struct job *run_with_pick(struct arena *arena, const cJSON *json, const cJSON *features,
                                 const struct job_options *options, string_list *notes)
{
    struct job_options trying = *options;
    trying.is_promising = shows_response;
    const size_t note_count = notes->count;
    const cJSON *feature = nullptr;
    cJSON_ArrayForEach (feature, features) {
        const char *place = json_print_flat(arena, feature),
                   *steps = arena_printf(
                       arena, "[{\"click\": {\"feature\": %s}, \"name\": \"pick\"}, {\"snapshot\": \"picked\"}]",
                       place);
        struct job *job = run_until_steady(arena, with_steps(arena, json, steps), &trying, notes, &(struct error){});
        if (job && shows_response(job->report->results.items->series.passes.items)) {
            *PUSH(arena, *notes) =
                arena_printf(arena, "The page responds to a click on the feature %s, so that is a step.",
                             text_printable(arena, place));
            return job;
        }
        notes->count = note_count;
    }
    *PUSH(arena, *notes) = arena_printf(
        arena,
        "No click on the map's top layers changed the picture steadily. A step that picks a feature is written "
        "{ \"click\": { \"feature\": %s } }.",
        text_printable(arena, json_print_flat(arena, features->child)));
    return nullptr;
}

struct job *plan_init(struct arena *arena, cJSON *json, const struct job_options *options, string_list *notes,
                      struct error *error)
{
    cJSON *scenario = json_get(json, "scenarios")->child, *step = cJSON_CreateObject();
    cJSON_AddStringToObject(step, "snapshot", "loaded");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(scenario, "steps"), step);
    const struct result *survey = take_survey(arena, json, options);
    const char *adjusted = survey ? adjust(scenario, survey) : nullptr;
    if (adjusted)
        *PUSH(arena, *notes) = adjusted;
    const struct sample *asked =
        survey && !adjusted && !series_failure(&survey->series) ? survey->series.passes.items : nullptr;
    const cJSON *features = asked && asked->expectations.count ? asked->expectations.items->saw : nullptr;
    struct job *job = features && cJSON_IsArray(features) && features->child
                          ? run_with_pick(arena, json, features, options, notes)
                          : nullptr;
    return job ? job : run_until_steady(arena, json, options, notes, error);
}
