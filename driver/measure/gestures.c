#include "measure/gestures.h"

#include "measure/questions.h"
#include "measure/real_time.h"

const char *gesture_first_event(const struct step *step)
{
    static const char *const events[] = {[STEP_CLICK] = "pointerdown", [STEP_HOVER] = "pointermove",
                                         [STEP_DRAG] = "pointerdown",  [STEP_WHEEL] = "wheel",
                                         [STEP_KEY] = "keydown",       [STEP_TYPE] = "keydown"};
    return events[step->kind];
}

static bool press_key(struct page *page, const char *name, struct error *error)
{
    struct key_press key;
    key_parse(page->arena, name, &key);
    return keyboard_press(page->tab, &key, error);
}

static bool type_text(struct page *page, const char *text, struct error *error)
{
    for (size_t length; *text; text += length)
        if (!press_key(page, arena_strndup(page->arena, text, length = key_character_length(text)), error))
            return false;
    return true;
}

/* The browser delivers moves and wheel turns with its frames, so waiting for each one paces them like a hand. */
static bool drag(struct page *page, struct gesture *gesture, struct error *error)
{
    const struct step *step = gesture->step;
    struct point from = gesture->from, to = gesture->to;
    mouse_press(page->tab, from, step->button);
    for (int move = 1; move <= step->moves; move++) {
        double share = (double)move / step->moves;
        struct point at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        if (!mouse_drag(page->tab, at, step->button, error))
            return false;
    }
    return real_time_await_frames(&page->realms, FRAMES_BEGUN, &gesture->rest_at, error) &&
           tab_pause(page->tab, DRAG_REST_MS, error) && mouse_release(page->tab, to, step->button, error);
}

static bool turn_wheel(struct page *page, const struct gesture *gesture, struct error *error)
{
    const struct step *step = gesture->step;
    for (int move = 0; move < step->moves; move++)
        if (!mouse_turn_wheel(page->tab, gesture->from, step->delta_y / step->moves, error))
            return false;
    return true;
}

static bool locate(struct page *page, const struct spot *spot, struct point *point, struct error *error)
{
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
    if (!step->spot)
        return true;
    if (!locate(page, step->spot, &gesture->from, error) || (step->to && !locate(page, step->to, &gesture->to, error)))
        return false;
    return step->kind == STEP_HOVER ||
           (mouse_move(page->tab, gesture->from, error) &&
            (step->kind != STEP_TYPE || mouse_click(page->tab, gesture->from, BUTTON_LEFT, 1, error)));
}

bool gesture_perform(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    struct page *page = pacer->page;
    const struct step *step = gesture->step;
    page->news.input = (struct awaited_input){gesture_first_event(step)};
    switch (step->kind) {
    case STEP_CLICK:
        return mouse_click(page->tab, gesture->from, step->button, step->clicks, error);
    case STEP_HOVER:
        return mouse_move(page->tab, gesture->from, error);
    case STEP_DRAG:
        return drag(page, gesture, error);
    case STEP_WHEEL:
        return turn_wheel(page, gesture, error);
    case STEP_KEY:
        return press_key(page, step->text, error);
    default:
        return type_text(page, step->text, error);
    }
}
