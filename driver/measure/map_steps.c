#include "measure/map_steps.h"

#include "config/map_terms.h"
#include "measure/questions.h"

constexpr int MAX_PROBLEM_BYTES = 1000;

static bool check_answer(struct page *page, enum fault_code code, const char *subject, const cJSON *answer,
                         struct error *error)
{
    const char *problem = sample_log_clip(page->log, page->arena, json_string(answer, "problem"), MAX_PROBLEM_BYTES);
    return !*problem || sample_log_stop(page->log, error, (struct fault_facts){code, subject, problem});
}

/* What is missing at first may still be on its way. */
static bool ask_patiently(struct pacer *pacer, struct question *question, struct error *error)
{
    return question_ask_uncounted(pacer->page, question, error) &&
           (!json_get(question->answer, "problem") ||
            (pacer->methods->quiet(pacer, error) && question_ask_uncounted(pacer->page, question, error)));
}

static const char *print_without_map(struct arena *arena, const struct shape *shape, const void *value)
{
    cJSON *json = json_own(arena, shape_write(shape, value));
    cJSON_DeleteItemFromObjectCaseSensitive(json, "map");
    return json_print_flat(arena, json);
}

static struct question about_map(struct arena *arena, const char *function, const char *selector, const char *argument)
{
    return (struct question){arena_printf(arena, "%s(%s, %s)", function, json_quote(arena, selector), argument),
                             "the map"};
}

bool map_locate(struct pacer *pacer, const struct spot *spot, struct point *point, struct error *error)
{
    struct arena *arena = pacer->page->arena;
    const char *place = spot->feature
                            ? print_without_map(arena, &map_feature_shape, spot->feature)
                            : arena_printf(arena, "[%.15g, %.15g]", spot->lng_lat.items[0], spot->lng_lat.items[1]);
    struct question question = about_map(arena, spot->feature ? "locateFeature" : "locateLngLat", spot->map, place);
    if (!pacer->methods->still(pacer, error) || !ask_patiently(pacer, &question, error))
        return false;
    *point = (struct point){json_number(question.answer, "x"), json_number(question.answer, "y")};
    return check_answer(pacer->page, FAULT_NO_MAP_PLACE, place, question.answer, error);
}

bool map_check_view(struct pacer *pacer, const struct map_view *view, struct error *error)
{
    struct page *page = pacer->page;
    struct question question =
        about_map(page->arena, "checkCamera", view->map, print_without_map(page->arena, &map_view_shape, view));
    question.only_looks = true;
    /* This runs next to nothing of the library, which is not worth two readings of the counts. */
    return question_ask(page, &question, error) &&
           (!json_get(question.answer, "problem") ||
            (pacer->methods->quiet(pacer, error) && question_ask(page, &question, error))) &&
           check_answer(page, FAULT_CAMERA_STUCK, nullptr, question.answer, error);
}

bool map_show_view(struct page *page, const struct map_view *view, struct error *error)
{
    struct question question =
        about_map(page->arena, "moveCamera", view->map, print_without_map(page->arena, &map_view_shape, view));
    return question_ask(page, &question, error) &&
           check_answer(page, FAULT_CAMERA_STUCK, nullptr, question.answer, error);
}

bool map_hide_frames(struct page *page, const struct step *step, struct error *error)
{
    if (step->kind != STEP_CAMERA || !page->scheduler || page->log->settings->freeze)
        return true;
    struct question question = about_map(page->arena, "hideFrames", step->view->map, "");
    question.only_looks = true;
    bool ok = question_ask(page, &question, error);
    page->is_hidden |= cJSON_IsTrue(question.answer);
    return ok;
}

bool map_show_frames(struct pacer *pacer, struct error *error)
{
    if (!pacer->page->is_hidden)
        return true;
    pacer->page->is_hidden = false;
    return question_ask(pacer->page, &(struct question){"showOneFrame()"}, error) &&
           pacer->methods->still(pacer, error) &&
           question_ask(pacer->page, &(struct question){"showFrames()", .only_looks = true}, error);
}
