/* Trusted input events. The browser answers each when the page has handled it. */
#pragma once

#include "browser/tab.h"
#include "model/keys.h"
#include "model/scenario.h"

struct point {
    double x, y;
};

[[nodiscard]] bool mouse_move(struct tab *tab, struct point to, struct error *error);
/* Returns at once. */
void mouse_press(struct tab *tab, struct point at, enum mouse_button button);
/* A move with the button held. */
[[nodiscard]] bool mouse_drag(struct tab *tab, struct point to, enum mouse_button button, struct error *error);
[[nodiscard]] bool mouse_release(struct tab *tab, struct point at, enum mouse_button button, struct error *error);
[[nodiscard]] bool mouse_click(struct tab *tab, struct point at, enum mouse_button button, int clicks,
                               struct error *error);
[[nodiscard]] bool mouse_turn_wheel(struct tab *tab, struct point at, double delta_y, struct error *error);
[[nodiscard]] bool keyboard_press(struct tab *tab, const struct key_press *key, struct error *error);
