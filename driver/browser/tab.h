/* A page in a browser context of its own, and the one owner of every frame and worker that attaches to it. The other
 * headers of this folder say what can be done with it. */
#pragma once

#include "base/deadline.h"
#include "browser/browser.h"
#include "browser/events.h"

enum target_kind : int {
    TARGET_PAGE,
    TARGET_FRAME, /* one in another process */
    TARGET_WORKER,
    /* These can fail and load, but draw nothing that we show. */
    TARGET_POPUP,
    TARGET_SERVICE_WORKER,
};

static inline bool target_has_document(enum target_kind kind)
{
    return kind != TARGET_WORKER && kind != TARGET_SERVICE_WORKER;
}

struct tab;

/* Neither call may wait. */
struct tab_observer {
    /* A target is paused before its first script, and resumes after the calls that this posts. */
    void (*prepare)(void *context, struct tab *tab, const char *session, enum target_kind kind, const char *url);
    void (*event)(void *context, struct arena *scratch, const struct event *event);
    void *context;
    /* A wait goes on although the browser has been idle for a quarter of a second. May be null. */
    void (*stalled)(void *context);
};

struct tab {
    const char *session;
    string_list sessions; /* of every target so far */
    bool crashed, closed;
    const char *awaited; /* what the present wait is for, in case it runs out */

    /* private to this folder */
    struct cdp *cdp;
    struct browser *browser;
    struct arena *arena;
    const char *context_id;
    struct tab_observer observer;
    struct deadline deadline;
    size_t heard; /* events so far */
    int idle_looks;
    int modifiers; /* the keys that are held, as in `struct key_press` */
    bool has_navigated;
    size_t unanswered;
    const struct cdp_call *refused;
};

/* One tab at a time on a connection. The observer's calls are optional. Freeing the arena disposes of the context. */
[[nodiscard]] struct tab *tab_open(struct arena *arena, struct browser *browser, const struct tab_observer *observer,
                                   struct error *error);
/* Starts the next tab's renderer process, to overlap with what is left of this one. Never call it in a timed window. */
void tab_prepare_next(struct tab *tab);

/* Sets the deadline of every wait from now on. Time that the browser spends waiting for a CPU does not count. */
void tab_set_timeout(struct tab *tab, double timeout_ms);
void tab_extend_timeout(struct tab *tab, double ms);
/* Handles what arrives next, waiting no later than `wake_ms`. A page that crashed or closed is an ERROR_SUBJECT. */
[[nodiscard]] bool tab_pump(struct tab *tab, double wake_ms, struct error *error);
/* Lets the page run for a fixed time. */
[[nodiscard]] bool tab_pump_for(struct tab *tab, double ms, struct error *error);
/* The same, and the time is added to the deadline. */
[[nodiscard]] bool tab_pause(struct tab *tab, double ms, struct error *error);
/* Until the call is done. A refusal fails. */
[[nodiscard]] bool tab_await(struct tab *tab, const struct cdp_call *call, struct error *error);
/* The same, for a caller that deals with a refusal itself. */
[[nodiscard]] bool tab_await_reply(struct tab *tab, const struct cdp_call *call, struct error *error);
/* Until the page or the browser is closed, or a signal comes. */
void tab_await_closing(struct tab *tab);

/* For this folder: starts a call that nobody waits for. If the browser refuses it, the next wait fails; once the page
 * has begun to load, only if the call was malformed. */
[[gnu::format(printf, 4, 5)]] void tab_post(struct tab *tab, const char *session, const char *method,
                                            const char *params, ...);
/* Until all those calls are answered. */
[[nodiscard]] bool tab_await_posted(struct tab *tab, struct error *error);
