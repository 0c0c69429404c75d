#include "browser/input.h"

static const char *mouse(struct tab *tab, const char *type, struct point at)
{
    return arena_printf(tab->arena, "\"type\":\"%s\",\"x\":%.10g,\"y\":%.10g", type, at.x, at.y);
}

static const char *mouse_with(struct tab *tab, const char *type, struct point at, enum mouse_button button, bool down,
                              int clicks)
{
    return arena_printf(tab->arena, "%s,\"button\":\"%s\",\"buttons\":%d,\"clickCount\":%d", mouse(tab, type, at),
                        mouse_button_names[button], down << button, clicks);
}

static bool dispatch(struct tab *tab, const char *method, const char *fields, struct error *error)
{
    tab->awaited = "the page to handle the input";
    const struct cdp_call *call = cdp_send(tab->cdp, tab->arena, tab->session, method, "%s", fields);
    /* An event that takes the page to another document may never be acknowledged. */
    return tab_await_reply(tab, call, error) && (!call->is_malformed || tab_await(tab, call, error));
}

static const char mouse_method[] = "Input.dispatchMouseEvent", key_method[] = "Input.dispatchKeyEvent";

bool mouse_move(struct tab *tab, struct point to, struct error *error)
{
    return dispatch(tab, mouse_method, mouse(tab, "mouseMoved", to), error);
}

void mouse_press(struct tab *tab, struct point at, enum mouse_button button)
{
    tab_post(tab, tab->session, mouse_method, "%s", mouse_with(tab, "mousePressed", at, button, true, 1));
}

bool mouse_drag(struct tab *tab, struct point to, enum mouse_button button, struct error *error)
{
    return dispatch(tab, mouse_method, mouse_with(tab, "mouseMoved", to, button, true, 0), error);
}

bool mouse_release(struct tab *tab, struct point at, enum mouse_button button, struct error *error)
{
    return dispatch(tab, mouse_method, mouse_with(tab, "mouseReleased", at, button, false, 1), error);
}

/* The release does not wait for the press to be handled, or a slow handler would turn the click into a long press. */
bool mouse_click(struct tab *tab, struct point at, enum mouse_button button, int clicks, struct error *error)
{
    for (int count = 1;; count++) {
        tab_post(tab, tab->session, mouse_method, "%s", mouse_with(tab, "mousePressed", at, button, true, count));
        const char *release = mouse_with(tab, "mouseReleased", at, button, false, count);
        if (count >= clicks)
            return dispatch(tab, mouse_method, release, error);
        tab_post(tab, tab->session, mouse_method, "%s", release);
    }
}

bool mouse_turn_wheel(struct tab *tab, struct point at, double delta_y, struct error *error)
{
    return dispatch(tab, mouse_method,
                    arena_printf(tab->arena, "%s,\"deltaX\":0,\"deltaY\":%.10g", mouse(tab, "mouseWheel", at), delta_y),
                    error);
}

bool keyboard_press(struct tab *tab, const struct key_press *key, struct error *error)
{
    struct arena *arena = tab->arena;
    const char *fields = arena_printf(arena, "\"key\":%s,\"code\":\"%s\",\"windowsVirtualKeyCode\":%d,\"modifiers\":%d",
                                      json_quote(arena, key->key), key->code, key->key_code, key->modifiers);
    tab_post(tab, tab->session, key_method, "\"type\":\"%s\",\"text\":%s,%s", *key->text ? "keyDown" : "rawKeyDown",
             json_quote(arena, key->text), fields);
    return dispatch(tab, key_method, arena_printf(arena, "\"type\":\"keyUp\",%s", fields), error);
}
