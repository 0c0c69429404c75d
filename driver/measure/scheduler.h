/* The driver's half of the exact pass. It decides what happens next in a page, one thing at a time, and only when the
 * browser has nothing left to do. Times ending in _ms are page time here. capture/probe/exact/ is the other half. */
#pragma once

#include "measure/agenda.h"
#include "measure/frames.h"
#include "measure/held_requests.h"
#include "measure/script_work.h"

struct scheduler {
    struct realms *realms;
    const struct frame_log *shown;
    struct script_work script_work;
    struct held_requests held;
    bool whole_frames; /* the scenario has `freeze` */
    bool small_steps;  /* the clock moves by no more than a frame of a screen */

    double now_ms;
    struct agenda agenda; /* as of the last look */
    size_t frames;        /* how many have been run */
    size_t still_frames;  /* the latest of them that drew nothing */
    /* When the page last did each of these. */
    double drew_ms, loaded_ms, progressed_ms;
    bool is_moving; /* the latest frame drew, or changed the document */
    enum inexactness inexact;
    double waited_ms; /* by which scripts that spun on the clock have moved it */

    /* private */
    double limit_ms, credit_left_ms;
    double frame_ms, motion_since_ms;
    int moving_frames, timeless_turns;
    double messages_lost; /* owed, and no longer waited for */
    int losses;
    bool owes_layout, is_fresh, ran_frame;
    double seen_frame_ms, seen_request_ms;
};

struct scheduler *scheduler_new(struct realms *realms, const struct frame_log *shown, struct interceptor *interceptor);

/* Page time may move by this much from now on, as real time may. */
void scheduler_set_timeout(struct scheduler *scheduler, double timeout_ms);

/* The driver has done something to the page. */
void scheduler_note_input(struct scheduler *scheduler);

/* Waits until the browser is idle, and brings the agenda up to date. */
[[nodiscard]] bool scheduler_look(struct scheduler *scheduler, struct error *error);

/* Whether something can be done without moving the clock; and `with_layout`, whether a frame is needed to show what
 * has been done. */
bool scheduler_has_chores(const struct scheduler *scheduler, bool with_layout);

/* Lets a moment of real time pass. */
[[nodiscard]] bool scheduler_wait(struct scheduler *scheduler, struct error *error);

/* After a look: does the next thing, and moves the clock no further than `horizon_ms`. If there is nothing to do by
 * then, it waits. */
[[nodiscard]] bool scheduler_act(struct scheduler *scheduler, double horizon_ms, struct error *error);

/* Runs the messages and timers that are due, and all that follows from them. No response arrives, and no time passes.
 */
[[nodiscard]] bool scheduler_run_due(struct scheduler *scheduler, struct error *error);

/* After a look: moves the clock by one frame of a screen, and runs that frame. */
[[nodiscard]] bool scheduler_run_frame(struct scheduler *scheduler, struct error *error);

/* Until the script has finished or the browser is idle. The last look still holds afterwards. */
[[nodiscard]] bool scheduler_await_answer(struct scheduler *scheduler, const struct cdp_call *call,
                                          struct error *error);

/* One turn of a wait for a script, which does nothing if the script has finished. */
[[nodiscard]] bool scheduler_serve(struct scheduler *scheduler, const struct cdp_call *call, struct error *error);

/* For tab_observer.stalled. */
void scheduler_end_stall(struct scheduler *scheduler);
