/* How a journey waits for its page. The steps are the same in every pass; only this differs. */
#pragma once

#include "measure/phases.h"

enum frames_awaited : int {
    FRAMES_DRAWN, /* those whose calls were issued */
    FRAMES_BEGUN, /* and one that the page has asked for */
};

/* What a hand waits for before its next input event. */
enum input_beat : int {
    BEAT_NONE,    /* a release does not wait for its press, or a slow handler would turn a click into a long press */
    BEAT_HANDLED, /* the page has handled this one */
    BEAT_FRAME,   /* and a frame has passed */
};

struct pacer;
typedef bool pacer_wait(struct pacer *pacer, struct error *error);

struct pacer_methods {
    /* After a navigation: until `ready` holds, or with null until the page is quiet. With `needs_frame`, also for the
     * new document's first frame, unless none seems to be coming. */
    bool (*load)(struct pacer *pacer, const struct condition *ready, bool needs_frame, struct error *error);
    bool (*pause)(struct pacer *pacer, double ms, struct error *error);
    /* Until nothing has been drawn or loaded for the scenario's quiet window, and no short timer is pending. */
    pacer_wait *quiet;
    /* Until no request is open and the page has stopped drawing: what a screenshot needs. */
    pacer_wait *still;
    /* Until frames are finished, in every frame and worker. */
    bool (*frames)(struct pacer *pacer, enum frames_awaited awaited, struct error *error);
    /* After an input event was sent, or with null after anything else was done to the page. */
    bool (*input)(struct pacer *pacer, const struct cdp_call *event, enum input_beat beat, struct error *error);
    /* After a step's `until` has come true. */
    pacer_wait *after_until;
    /* At the end of the journey. */
    pacer_wait *end;
};

struct pacer {
    const struct pacer_methods *methods;
    struct page *page;
    struct phases *phases;
    bool animated;              /* the page has been found never to stop drawing */
    const char **animates_from; /* the label of the phase in which earlier samples found that, if they did */
    bool appears_late;          /* the load is not expected to show a frame */
    bool works_late;            /* timers do something of note just after the journey has ended */
    double latency_ms;          /* of the latest timed step */
    bool is_restless;           /* the browser is not expected to be idle */
};

/* The rules by which a page has come to rest. They are the same in real time and in page time. */

/* Timers that keep coming for this long with nothing drawn or loaded are not part of loading. */
constexpr int TIMER_PATIENCE_MS = 3000;
/* How long a page that does nothing at all is given to draw its first frame; less if it has failed already. */
constexpr int FIRST_FRAME_PATIENCE_MS = 3000;
constexpr int FAILED_FIRST_FRAME_PATIENCE_MS = 300;
/* A page that draws for this long after its last request animates for ever. Once known, it is watched less long. */
constexpr int ANIMATION_PROOF_MS = 4000;
constexpr int ANIMATION_WATCH_MS = 1000;
constexpr int ANIMATION_LEAST_FRAMES = 3;

struct rest {
    double quiet_ms;
    bool timers;      /* short timers and the browser's jobs keep the page unsettled */
    bool needs_frame; /* of the present document */
    bool frame_is_enough;
};

/* Until the condition holds, and the frame that shows it is finished. */
[[nodiscard]] bool pacer_await_condition(struct pacer *pacer, const struct condition *condition, struct error *error);

/* Whether a page that has been idle for so long will draw no first frame. */
bool pacer_gives_up_on_frame(const struct pacer *pacer, double idle_ms, bool has_long_timer);

/* The page never stops drawing. Its frames from that one on give its frame rate. */
void pacer_note_animation(struct pacer *pacer, size_t first_frame);
