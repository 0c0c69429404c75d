/* A running browser with a throwaway profile, and our connection to it. */
#pragma once

#include "base/thread_watch.h"
#include "browser/cdp.h"
#include "browser/flags.h"
#include "browser/proxy.h"

struct browser {
    struct browser_options options;
    const char *path, *product, *version;
    int major;
    string_list flags;
    struct proxy proxy; /* of the pages' contexts: the browser's own requests never have one */
    struct cdp *cdp;
    struct process *process;
    struct thread_watch *threads; /* null where /proc does not show them */
    const char *log;
    /* The context of the next tab, and its page, which tab.c makes ahead of time. Empty strings if there is none. */
    struct spare_tab {
        char context_id[64], session[64];
        bool page_requested;
    } spare;
};

/* Freeing the arena ends the browser and removes its profile. */
[[nodiscard]] struct browser *browser_launch(struct arena *arena, const struct browser_options *options,
                                             struct error *error);
/* Finds out whether the browser's threads can be watched. Call it once it has a page. */
[[nodiscard]] bool browser_watch_threads(struct arena *arena, struct browser *browser, struct error *error);

/* The GPU process's id, which changes when it crashes; 0 if there is none. */
[[nodiscard]] bool browser_gpu_process(struct browser *browser, int *process_id, struct error *error);
