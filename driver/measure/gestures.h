/* The input steps, as real events. */
#pragma once

#include "browser/input.h"
#include "measure/pacer.h"

/* Maps coast after a release in motion, by a distance that depends on timing. So the hand rests first. */
constexpr int DRAG_REST_MS = 200;

/* A step whose targets are known. */
struct gesture {
    const struct step *step;
    struct point from, to;
    double rest_at; /* when the last move of a drag or a pinch had been drawn; else 0 */
};

/* Finds the step's targets and does what comes before its timed event, such as moving the mouse to a click. */
[[nodiscard]] bool gesture_aim(struct pacer *pacer, struct gesture *gesture, struct error *error);
[[nodiscard]] bool gesture_perform(struct pacer *pacer, struct gesture *gesture, struct error *error);
/* The type of the DOM event from which the step is timed. */
const char *gesture_first_event(const struct step *step);
