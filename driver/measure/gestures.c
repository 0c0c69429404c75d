#include "measure/gestures.h"

#include "measure/map_steps.h"
#include "measure/questions.h"

const char *gesture_first_event(const struct step *step)
{
    static const char *const events[] = {[STEP_CLICK] = "pointerdown", [STEP_HOVER] = "pointermove",
                                         [STEP_DRAG] = "pointerdown",  [STEP_WHEEL] = "wheel",
                                         [STEP_KEY] = "keydown",       [STEP_TYPE] = "keydown"};
    return events[step->kind];
}

static bool follow(struct pacer *pacer, const struct cdp_call *event, enum input_beat beat, struct error *error)
{
    return pacer->methods->input(pacer, event, beat, error);
}

static bool press_key(struct pacer *pacer, const char *name, struct error *error)
{
    struct tab *tab = pacer->page->tab;
    struct key_press key;
    key_parse(pacer->page->arena, name, &key);
    return follow(pacer, keyboard_press(tab, &key), BEAT_NONE, error) &&
           follow(pacer, keyboard_release(tab, &key), BEAT_HANDLED, error);
}

static bool type_text(struct pacer *pacer, const char *text, struct error *error)
{
    for (size_t length; *text; text += length)
        if (!press_key(pacer, arena_strndup(pacer->page->arena, text, length = key_character_length(text)), error))
            return false;
    return true;
}

static bool click(struct pacer *pacer, struct point at, enum mouse_button button, int clicks, struct error *error)
{
    struct tab *tab = pacer->page->tab;
    for (int count = 1; count <= clicks; count++)
        if (!follow(pacer, mouse_press(tab, at, button, count), BEAT_NONE, error) ||
            !follow(pacer, mouse_release(tab, at, button, count), count == clicks ? BEAT_HANDLED : BEAT_NONE, error))
            return false;
    return true;
}

static bool drag(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    struct page *page = pacer->page;
    const struct step *step = gesture->step;
    struct point from = gesture->from, to = gesture->to;
    bool ok = follow(pacer, mouse_press(page->tab, from, step->button, 1), BEAT_NONE, error);
    for (int move = 1; ok && move <= step->moves; move++) {
        double share = (double)move / step->moves;
        struct point at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        ok = follow(pacer, mouse_drag(page->tab, at, step->button), BEAT_FRAME, error);
    }
    return ok && pacer->methods->frames(pacer, FRAMES_BEGUN, error) &&
           realms_now(&page->realms, &gesture->rest_at, error) && pacer->methods->pause(pacer, DRAG_REST_MS, error) &&
           follow(pacer, mouse_release(page->tab, to, step->button, 1), BEAT_HANDLED, error);
}

static bool turn_wheel(struct pacer *pacer, const struct gesture *gesture, struct error *error)
{
    const struct step *step = gesture->step;
    for (int move = 0; move < step->moves; move++)
        if (!follow(pacer, mouse_turn_wheel(pacer->page->tab, gesture->from, step->delta_y / step->moves), BEAT_FRAME,
                    error))
            return false;
    return true;
}

static bool locate(struct pacer *pacer, const struct spot *spot, struct point *point, struct error *error)
{
    if (spot_is_on_map(spot))
        return map_locate(pacer, spot, point, error);
    struct page *page = pacer->page;
    struct arena *arena = page->arena;
    if (spot->at.count)
        *point = (struct point){spot->at.items[0], spot->at.items[1]};
    if (spot->selector) {
        const struct condition element = {.selector = spot->selector, .text = spot->text};
        const char *offset = spot->at.count ? arena_printf(arena, "%g, %g", point->x, point->y) : "";
        struct question question = {arena_printf(arena, "locate(%s, [%s])", condition_source(arena, &element), offset),
                                    condition_describe(arena, &element)};
        if (!question_ask(page, &question, error))
            return false;
        *point = (struct point){json_number(question.answer, "x"), json_number(question.answer, "y")};
    }
    const double *viewport = page->viewport->items;
    return (point->x >= 0 && point->y >= 0 && point->x < viewport[0] && point->y < viewport[1]) ||
           sample_log_stop(page->log, error,
                           (struct fault_facts){FAULT_OUTSIDE_VIEWPORT,
                                                arena_printf(arena, "[%g, %g]", point->x, point->y),
                                                arena_printf(arena, "%g by %g", viewport[0], viewport[1])});
}

bool gesture_aim(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    struct page *page = pacer->page;
    const struct step *step = gesture->step;
    if (step->view)
        return map_check_view(pacer, step->view, error);
    if (!step->spot)
        return true;
    if (!locate(pacer, step->spot, &gesture->from, error) ||
        (step->to && !locate(pacer, step->to, &gesture->to, error)))
        return false;
    return step->kind == STEP_HOVER ||
           (follow(pacer, mouse_move(page->tab, gesture->from), BEAT_HANDLED, error) &&
            (step->kind != STEP_TYPE || click(pacer, gesture->from, BUTTON_LEFT, 1, error)));
}

bool gesture_perform(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    struct page *page = pacer->page;
    const struct step *step = gesture->step;
    page->news.input = (struct awaited_input){gesture_first_event(step)};
    switch (step->kind) {
    case STEP_CLICK:
        return click(pacer, gesture->from, step->button, step->clicks, error);
    case STEP_HOVER:
        return follow(pacer, mouse_move(page->tab, gesture->from), BEAT_HANDLED, error);
    case STEP_DRAG:
        return drag(pacer, gesture, error);
    case STEP_WHEEL:
        return turn_wheel(pacer, gesture, error);
    case STEP_KEY:
        return press_key(pacer, step->text, error);
    default:
        return type_text(pacer, step->text, error);
    }
}
