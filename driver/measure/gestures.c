#include "measure/gestures.h"

#include <math.h>

#include "base/clock.h"
#include "measure/elements.h"
#include "measure/map_steps.h"
#include "measure/questions.h"

/* A touch that follows a tap sooner than this makes a double tap, to the browser or to a map. */
constexpr int DOUBLE_TAP_MS = 550;
/* How far each finger of a pinch is from its centre at the widest, if the viewport has the room; and at least. */
constexpr int PINCH_REACH = 80;
constexpr int LEAST_PINCH_REACH = 16;

const char *gesture_first_event(const struct step *step)
{
    static const char *const events[] = {[STEP_CLICK] = "pointerdown", [STEP_HOVER] = "pointermove",
                                         [STEP_DRAG] = "pointerdown",  [STEP_WHEEL] = "wheel",
                                         [STEP_TAP] = "pointerdown",   [STEP_PINCH] = "pointerdown",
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

static bool rest_hand(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    return pacer->methods->frames(pacer, FRAMES_BEGUN, error) &&
           realms_now(&pacer->page->realms, &gesture->rest_at, error) &&
           pacer->methods->pause(pacer, DRAG_REST_MS, error);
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
    return ok && rest_hand(pacer, gesture, error) &&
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

/* The browser tells a tap from a long press by the real clock, so in no pass does anything come between the two. */
static bool tap(struct pacer *pacer, struct point at, struct error *error)
{
    struct page *page = pacer->page;
    touch_start(page->tab, &at, 1);
    bool ok = follow(pacer, touch_end(page->tab), BEAT_HANDLED, error);
    page->tapped_ms = clock_now_ms();
    return ok;
}

/* On the page's clock and on the real one, or the speed of the machine would decide what two taps are. */
static bool outwait_double_tap(struct pacer *pacer, struct error *error)
{
    struct page *page = pacer->page;
    double tapped_ms = page->tapped_ms;
    page->tapped_ms = 0;
    return !tapped_ms || (pacer->methods->pause(pacer, DOUBLE_TAP_MS, error) &&
                          tab_pause(page->tab, fmax(0, tapped_ms + DOUBLE_TAP_MS - clock_now_ms()), error));
}

static bool pinch(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    struct page *page = pacer->page;
    const struct step *step = gesture->step;
    const struct point centre = gesture->from;
    const double *viewport = page->viewport->items;
    double widest = fmin(PINCH_REACH, fmin(centre.x, viewport[0] - 1 - centre.x));
    if (widest < LEAST_PINCH_REACH)
        return sample_log_stop(page->log, error,
                               (struct fault_facts){FAULT_NO_ROOM_TO_PINCH,
                                                    arena_printf(page->arena, "[%g, %g]", centre.x, centre.y),
                                                    .amount = LEAST_PINCH_REACH});
    double first = widest / fmax(1, step->scale), last = first * step->scale;
    for (int move = 0; move <= step->moves; move++) {
        double reach = first + (last - first) * move / step->moves;
        const struct point fingers[] = {{centre.x - reach, centre.y}, {centre.x + reach, centre.y}};
        if (!follow(pacer, (move ? touch_move : touch_start)(page->tab, fingers, COUNT_OF(fingers)),
                    move ? BEAT_FRAME : BEAT_HANDLED, error))
            return false;
    }
    return rest_hand(pacer, gesture, error) && follow(pacer, touch_end(page->tab), BEAT_HANDLED, error);
}

static bool hold_modifiers(struct pacer *pacer, const struct step *step, bool down, struct error *error)
{
    FOR_EACH (modifier, step->modifiers)
        if (!follow(pacer, keyboard_hold(pacer->page->tab, *modifier, down), BEAT_HANDLED, error))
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
    if (step->element)
        return element_await(pacer, step, error);
    if (!step->spot)
        return true;
    if ((step_is_touch(step) && !outwait_double_tap(pacer, error)) || !element_reveal(pacer, step->to, error) ||
        !element_reveal(pacer, step->spot, error))
        return false;
    if (!locate(pacer, step->spot, &gesture->from, error) ||
        (step->to && !locate(pacer, step->to, &gesture->to, error)) || !hold_modifiers(pacer, step, true, error))
        return false;
    return step->kind == STEP_HOVER || step_is_touch(step) ||
           (follow(pacer, mouse_move(page->tab, gesture->from), BEAT_HANDLED, error) &&
            (step->kind != STEP_TYPE || click(pacer, gesture->from, BUTTON_LEFT, 1, error)));
}

static bool send_events(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    struct page *page = pacer->page;
    const struct step *step = gesture->step;
    switch (step->kind) {
    case STEP_CLICK:
        return click(pacer, gesture->from, step->button, step->clicks, error);
    case STEP_HOVER:
        return follow(pacer, mouse_move(page->tab, gesture->from), BEAT_HANDLED, error);
    case STEP_DRAG:
        return drag(pacer, gesture, error);
    case STEP_WHEEL:
        return turn_wheel(pacer, gesture, error);
    case STEP_TAP:
        return tap(pacer, gesture->from, error);
    case STEP_PINCH:
        return pinch(pacer, gesture, error);
    case STEP_KEY:
        return press_key(pacer, step->text, error);
    default:
        return type_text(pacer, step->text, error);
    }
}

bool gesture_perform(struct pacer *pacer, struct gesture *gesture, struct error *error)
{
    pacer->page->news.input = (struct awaited_input){gesture_first_event(gesture->step)};
    return send_events(pacer, gesture, error) && hold_modifiers(pacer, gesture->step, false, error);
}
