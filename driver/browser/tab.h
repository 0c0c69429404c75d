/* A page in a browser context of its own, and the one owner of every frame and worker that attaches to it. */
#pragma once

#include "browser/browser.h"

enum target_kind : int {
    TARGET_PAGE,
    TARGET_FRAME, /* one in another process */
    TARGET_WORKER,
    TARGET_BYSTANDER, /* a popup or a service worker: it can fail and load, but draws nothing that we show */
};

struct tab;

struct tab_observer {
    /* A target is paused before its first script, and resumes after the calls that this posts. */
    void (*prepare)(void *context, struct tab *tab, const char *session, enum target_kind kind, const char *url);
    /* Target.detachedFromTarget arrives with the session that ended. */
    cdp_listener *event;
    void *context;
};

struct tab {
    struct cdp *cdp;
    const char *context_id, *session;
    string_list sessions; /* of every target so far */
    bool crashed, closed;
    /* private */
    struct browser *browser;
    struct arena *arena;
    struct tab_observer observer;
};

/* One tab at a time on a connection. The observer's calls are optional. Freeing the arena disposes of the context. */
[[nodiscard]] struct tab *tab_open(struct arena *arena, struct browser *browser, const struct tab_observer *observer,
                                   struct error *error);
/* Starts the next tab's renderer process, to overlap with what is left of this one. Never call it in a timed window. */
void tab_prepare_next(struct tab *tab);
#define TAB_CRASHED "the page's renderer process crashed"
/* cdp_pump, but a crashed renderer is an ERROR_SUBJECT. */
[[nodiscard]] bool tab_pump(struct tab *tab, double wake_ms, double deadline_ms, struct error *error);
/* Until the call is done, whether it succeeded or not. */
[[nodiscard]] bool tab_await(struct tab *tab, const struct cdp_call *call, double deadline_ms, struct error *error);
