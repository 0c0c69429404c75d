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
const struct cdp_call *keyboard_press(struct tab *tab, const struct key_press *key);
const struct cdp_call *keyboard_release(struct tab *tab, const struct key_press *key);

[[nodiscard]] bool input_await(struct tab *tab, const struct cdp_call *event, struct error *error);
