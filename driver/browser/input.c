#include "browser/input.h"

static const struct cdp_call *mouse(struct tab *tab, const char *type, struct point at, const char *more)
{
    return cdp_send(tab->cdp, tab->arena, tab->session, "Input.dispatchMouseEvent",
                    "\"type\":\"%s\",\"x\":%.10g,\"y\":%.10g,\"modifiers\":%d%s", type, at.x, at.y, tab->modifiers,
                    more);
}

static const char *with_button(struct tab *tab, enum mouse_button button, bool down, int count)
{
    return arena_printf(tab->arena, ",\"button\":\"%s\",\"buttons\":%d,\"clickCount\":%d", mouse_button_names[button],
                        down << button, count);
}

const struct cdp_call *mouse_move(struct tab *tab, struct point to)
{
    return mouse(tab, "mouseMoved", to, "");
}

const struct cdp_call *mouse_press(struct tab *tab, struct point at, enum mouse_button button, int count)
{
    return mouse(tab, "mousePressed", at, with_button(tab, button, true, count));
}

const struct cdp_call *mouse_release(struct tab *tab, struct point at, enum mouse_button button, int count)
{
    return mouse(tab, "mouseReleased", at, with_button(tab, button, false, count));
}

const struct cdp_call *mouse_drag(struct tab *tab, struct point to, enum mouse_button button)
{
    return mouse(tab, "mouseMoved", to, with_button(tab, button, true, 0));
}

const struct cdp_call *mouse_turn_wheel(struct tab *tab, struct point at, double delta_y)
{
    return mouse(tab, "mouseWheel", at, arena_printf(tab->arena, ",\"deltaX\":0,\"deltaY\":%.10g", delta_y));
}

static const struct cdp_call *touch(struct tab *tab, const char *type, const struct point *fingers, size_t count)
{
    const char *points = "";
    for (size_t i = 0; i < count; i++)
        points = arena_printf(tab->arena, "%s%s{\"id\":%zu,\"x\":%.10g,\"y\":%.10g}", points, i ? "," : "", i,
                              fingers[i].x, fingers[i].y);
    return cdp_send(tab->cdp, tab->arena, tab->session, "Input.dispatchTouchEvent",
                    "\"type\":\"%s\",\"touchPoints\":[%s],\"modifiers\":%d", type, points, tab->modifiers);
}

const struct cdp_call *touch_start(struct tab *tab, const struct point *fingers, size_t count)
{
    return touch(tab, "touchStart", fingers, count);
}

const struct cdp_call *touch_move(struct tab *tab, const struct point *fingers, size_t count)
{
    return touch(tab, "touchMove", fingers, count);
}

const struct cdp_call *touch_end(struct tab *tab)
{
    return touch(tab, "touchEnd", nullptr, 0);
}

static const struct cdp_call *keyboard(struct tab *tab, const char *type, const char *text, const struct key_press *key)
{
    return cdp_send(
        tab->cdp, tab->arena, tab->session, "Input.dispatchKeyEvent",
        "\"type\":\"%s\",\"text\":%s,\"key\":%s,\"code\":\"%s\",\"windowsVirtualKeyCode\":%d,\"modifiers\":%d", type,
        json_quote(tab->arena, text), json_quote(tab->arena, key->key), key->code, key->key_code, key->modifiers);
}

const struct cdp_call *keyboard_press(struct tab *tab, const struct key_press *key)
{
    return keyboard(tab, *key->text ? "keyDown" : "rawKeyDown", key->text, key);
}

const struct cdp_call *keyboard_release(struct tab *tab, const struct key_press *key)
{
    return keyboard(tab, "keyUp", "", key);
}

const struct cdp_call *keyboard_hold(struct tab *tab, enum modifier modifier, bool down)
{
    struct key_press key = key_of_modifier(modifier);
    key.modifiers = tab->modifiers = down ? tab->modifiers | key.modifiers : tab->modifiers & ~key.modifiers;
    return (down ? keyboard_press : keyboard_release)(tab, &key);
}

bool input_await(struct tab *tab, const struct cdp_call *event, struct error *error)
{
    tab->awaited = "the page to handle the input";
    /* An event that takes the page to another document may be refused. */
    return tab_await_reply(tab, event, error) && (!event->is_malformed || tab_await(tab, event, error));
}
