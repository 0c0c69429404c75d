/* The device, the place and the network that a page believes it has. */
#pragma once

#include "browser/tab.h"
#include "model/scenario.h"

/* Applies a scenario's settings to a target that has just attached. */
void target_emulate(struct tab *tab, const char *session, enum target_kind kind, const struct settings *settings,
                    bool offline);
/* CSS animations then move only when a script moves them. */
void target_stop_animations(struct tab *tab, const char *session);
/* Applies `offline` to every target. `limits` may be null. */
[[nodiscard]] bool tab_set_offline(struct tab *tab, const struct network_limits *limits, bool offline,
                                   struct error *error);
[[nodiscard]] bool tab_set_viewport(struct tab *tab, const number_list *size, struct error *error);
/* Each cookie has its domain and its path. */
void tab_set_cookies(struct tab *tab, const cookie_list *cookies);
/* Whether the call that the browser refused carried a timezone, a locale or cookies; and why it did. */
const char *tab_refused_setting(const struct tab *tab);
