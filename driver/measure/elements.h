/* What is done to an element without a pointer: scrolling, and choosing from a <select>. */
#pragma once

#include "measure/pacer.h"

/* If the place has a selector, scrolls it into view, and lets the page react to that. Accepts null. */
[[nodiscard]] bool element_reveal(struct pacer *pacer, const struct spot *spot, struct error *error);
/* Waits until the element of a select or scroll step is there. This comes before the step's timed window. */
[[nodiscard]] bool element_await(struct pacer *pacer, const struct step *step, struct error *error);
[[nodiscard]] bool element_act(struct page *page, const struct step *step, struct error *error);
