#include "measure/input.h"

#include "base/text.h"
#include "measure/realms.h"
#include "measure/settle.h"
#include "model/keys.h"

const char *input_first_event(const struct step *step)
{
    static const char *const events[] = {[STEP_CLICK] = "pointerdown", [STEP_HOVER] = "pointermove",
                                         [STEP_DRAG] = "pointerdown",  [STEP_WHEEL] = "wheel",
                                         [STEP_KEY] = "keydown",       [STEP_TYPE] = "keydown"};
    return events[step->kind];
}

static const struct cdp_call *send_mouse(struct visit *visit, const char *type, struct point at, const char *more)
{
    return cdp_send(visit->tab->cdp, visit->arena, visit->tab->session, "Input.dispatchMouseEvent",
                    "\"type\":\"%s\",\"x\":%.10g,\"y\":%.10g%s", type, at.x, at.y, more);
}

static const char *button_fields(struct visit *visit, enum mouse_button button, bool down, int clicks)
{
    return arena_printf(visit->arena, ",\"button\":\"%s\",\"buttons\":%d,\"clickCount\":%d", mouse_button_names[button],
                        down << button, clicks);
}

/* The browser answers an event when the page has handled it. */
static bool handled(struct visit *visit, const struct cdp_call *call, double deadline_ms, struct error *error)
{
    return tab_await(visit->tab, call, deadline_ms, error) ||
           settle_explain(visit, "the page to handle the input", error);
}

/* The release does not wait for the press to be handled, or a slow handler would turn the click into a long press. */
static const struct cdp_call *send_click(struct visit *visit, struct point at, enum mouse_button button, int clicks)
{
    const struct cdp_call *last = nullptr;
    for (int count = 1; count <= clicks; count++) {
        send_mouse(visit, "mousePressed", at, button_fields(visit, button, true, count));
        last = send_mouse(visit, "mouseReleased", at, button_fields(visit, button, false, count));
    }
    return last;
}

static bool press_key(struct visit *visit, const char *name, double deadline_ms, struct error *error)
{
    struct arena *arena = visit->arena;
    struct key_press key;
    key_parse(arena, name, &key);
    const char *fields = arena_printf(arena, "\"key\":%s,\"code\":\"%s\",\"windowsVirtualKeyCode\":%d,\"modifiers\":%d",
                                      json_quote(arena, key.key), key.code, key.key_code, key.modifiers);
    cdp_post(visit->tab->cdp, visit->tab->session, "Input.dispatchKeyEvent", "\"type\":\"%s\",\"text\":%s,%s",
             *key.text ? "keyDown" : "rawKeyDown", json_quote(arena, key.text), fields);
    return handled(visit,
                   cdp_send(visit->tab->cdp, arena, visit->tab->session, "Input.dispatchKeyEvent",
                            "\"type\":\"keyUp\",%s", fields),
                   deadline_ms, error);
}

static bool type_text(struct visit *visit, const char *text, double deadline_ms, struct error *error)
{
    for (size_t length; *text; text += length)
        if (!press_key(visit, arena_strndup(visit->arena, text, length = key_character_length(text)), deadline_ms,
                       error))
            return false;
    return true;
}

/* The browser delivers moves and wheel turns with its frames, so waiting for each one paces them like a hand. */
static bool drag(struct visit *visit, const struct gesture *gesture, double deadline_ms, struct error *error)
{
    const struct step *step = gesture->step;
    struct point from = gesture->from, to = gesture->to;
    send_mouse(visit, "mousePressed", from, button_fields(visit, step->button, true, 1));
    for (int move = 1; move <= step->moves; move++) {
        double share = (double)move / step->moves;
        struct point at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        if (!handled(visit, send_mouse(visit, "mouseMoved", at, button_fields(visit, step->button, true, 0)),
                     deadline_ms, error))
            return false;
    }
    return (settle_frames(visit, FRAMES_BEGUN, deadline_ms, &visit->rest_at, error) ||
            settle_explain(visit, "a frame", error)) &&
           visit_pause(visit, DRAG_REST_MS, error) &&
           handled(visit, send_mouse(visit, "mouseReleased", to, button_fields(visit, step->button, false, 1)),
                   deadline_ms, error);
}

static bool turn_wheel(struct visit *visit, const struct gesture *gesture, double deadline_ms, struct error *error)
{
    const struct step *step = gesture->step;
    const char *delta = arena_printf(visit->arena, ",\"deltaX\":0,\"deltaY\":%.10g", step->delta_y / step->moves);
    for (int move = 0; move < step->moves; move++)
        if (!handled(visit, send_mouse(visit, "mouseWheel", gesture->from, delta), deadline_ms, error))
            return false;
    return true;
}

static bool locate(struct visit *visit, const struct spot *spot, struct point *point, double deadline_ms,
                   struct error *error)
{
    struct arena *arena = visit->arena;
    if (spot->at.count)
        *point = (struct point){spot->at.items[0], spot->at.items[1]};
    if (spot->selector) {
        const struct condition element = {.selector = spot->selector, .text = spot->text};
        const char *offset = spot->at.count ? arena_printf(arena, "%g, %g", point->x, point->y) : "";
        const cJSON *answer = nullptr;
        if (!realms_ask_top(visit, arena_printf(arena, "locate(%s, [%s])", condition_source(arena, &element), offset),
                            deadline_ms, &answer, error))
            return settle_explain(visit, condition_describe(arena, &element), error);
        *point = (struct point){json_number(answer, "x"), json_number(answer, "y")};
    }
    const double *viewport = visit->viewport->items;
    return (point->x >= 0 && point->y >= 0 && point->x < viewport[0] && point->y < viewport[1]) ||
           fail(error, ERROR_SUBJECT, "the point [%g, %g] is outside the viewport of %g by %g", point->x, point->y,
                viewport[0], viewport[1]);
}

bool input_aim(struct visit *visit, const struct step *step, struct gesture *gesture, double deadline_ms,
               struct error *error)
{
    *gesture = (struct gesture){step};
    if (!step->spot)
        return true;
    if (!locate(visit, step->spot, &gesture->from, deadline_ms, error) ||
        (step->to && !locate(visit, step->to, &gesture->to, deadline_ms, error)))
        return false;
    if (step->kind == STEP_HOVER)
        return true;
    const struct cdp_call *call = send_mouse(visit, "mouseMoved", gesture->from, "");
    if (step->kind == STEP_TYPE)
        call = send_click(visit, gesture->from, BUTTON_LEFT, 1);
    return handled(visit, call, deadline_ms, error);
}

bool input_perform(struct visit *visit, const struct gesture *gesture, double deadline_ms, struct error *error)
{
    const struct step *step = gesture->step;
    switch (step->kind) {
    case STEP_CLICK:
        return handled(visit, send_click(visit, gesture->from, step->button, step->clicks), deadline_ms, error);
    case STEP_HOVER:
        return handled(visit, send_mouse(visit, "mouseMoved", gesture->from, ""), deadline_ms, error);
    case STEP_DRAG:
        return drag(visit, gesture, deadline_ms, error);
    case STEP_WHEEL:
        return turn_wheel(visit, gesture, deadline_ms, error);
    case STEP_KEY:
        return press_key(visit, step->text, deadline_ms, error);
    default:
        return type_text(visit, step->text, deadline_ms, error);
    }
}
