/* Trusted input events. Each is sent at once, and the browser answers it when the page has handled it. */
#pragma once

#include "browser/tab.h"
#include "model/keys.h"
#include "model/scenario.h"

struct point {
    double x, y;
};

const struct cdp_call *mouse_move(struct tab *tab, struct point to);
/* `count` is 2 for the second click of a double click. */
const struct cdp_call *mouse_press(struct tab *tab, struct point at, enum mouse_button button, int count);
const struct cdp_call *mouse_release(struct tab *tab, struct point at, enum mouse_button button, int count);
/* A move with the button held. */
const struct cdp_call *mouse_drag(struct tab *tab, struct point to, enum mouse_button button);
const struct cdp_call *mouse_turn_wheel(struct tab *tab, struct point at, double delta_y);
const struct cdp_call *touch_start(struct tab *tab, const struct point *fingers, size_t count);
const struct cdp_call *touch_move(struct tab *tab, const struct point *fingers, size_t count);
/* Lifts every finger. */
const struct cdp_call *touch_end(struct tab *tab);
const struct cdp_call *keyboard_press(struct tab *tab, const struct key_press *key);
const struct cdp_call *keyboard_release(struct tab *tab, const struct key_press *key);
/* While the key is down, mouse and touch events say so. */
const struct cdp_call *keyboard_hold(struct tab *tab, enum modifier modifier, bool down);

[[nodiscard]] bool input_await(struct tab *tab, const struct cdp_call *event, struct error *error);
