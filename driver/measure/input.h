/* Real, trusted input events. */
#pragma once

#include "measure/visit.h"

/* Maps coast after a release in motion, by a distance that depends on timing. So the hand rests first. */
constexpr int DRAG_REST_MS = 200;

struct point {
    double x, y;
};

/* An input step whose targets are known. */
struct gesture {
    const struct step *step;
    struct point from, to;
};

/* Finds the step's targets and does what comes before its timed event, such as moving the mouse to a click. */
[[nodiscard]] bool input_aim(struct visit *visit, const struct step *step, struct gesture *gesture, double deadline_ms,
                             struct error *error);
[[nodiscard]] bool input_perform(struct visit *visit, const struct gesture *gesture, double deadline_ms,
                                 struct error *error);
/* The type of the DOM event from which the step is timed. */
const char *input_first_event(const struct step *step);
