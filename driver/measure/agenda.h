/* What a page has to do next in the exact pass, as the probe tells it once the browser is idle. */
#pragma once

#include "measure/realms.h"

/* Of the page, its frames and its workers together. Times are page time, and INFINITY if there is none. */
struct agenda {
    double now_ms; /* a script that waited for the clock has moved it */
    double next_timer_ms, animation_left_ms;
    double progress, document_changes; /* these only count up */
    double messages_owed;              /* posted to or from a worker, and not yet received */
    bool has_work, has_endings, wants_frame, needs_layout;
    bool has_short_timer, has_long_timer;
    bool is_loading, plays_media;
    bool is_top_blocked; /* it waits in the middle of a script, as for a synchronous request */
    bool is_blocked;     /* it or another does, and not on shared memory */
};

/* Asks each realm that has answered the last time. Each one's call is left in its `agenda`. */
void agenda_ask(struct realms *realms, double now_ms);
bool agenda_is_answered(const struct realms *realms);
struct agenda agenda_sum(const struct realms *realms);

enum duty : int { DUTY_WORK, DUTY_END_WORKERS, DUTY_FRAME };

/* Whether the realm has answered, and has that to do by then. */
bool agenda_has_duty(const struct realm *realm, enum duty duty, double by_ms);
