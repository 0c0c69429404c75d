/* A page that is open for one sample, and the owners of what is observed of it. Each owner changes only its own part.
 * Times ending in _at are the browser's, in milliseconds since 1970; those ending in _ms are the driver's clock, and
 * serve only for waiting. */
#pragma once

#include "artifact/file_store.h"
#include "measure/frames.h"
#include "measure/interceptor.h"
#include "measure/long_tasks.h"
#include "measure/probe_news.h"
#include "measure/scheduler.h"
#include "measure/trace.h"

struct page_options {
    struct browser *browser;
    const struct site *site;
    const struct scenario *scenario;
    const char *url;
    struct recorder *recorder; /* may be null */
    struct file_store *files;
    bool draws_all;       /* even the frames that nobody sees */
    bool watches_flicker; /* from the start */
    double real_epoch_ms; /* where Date starts in the exact pass, for a page that needs the real date */
    bool is_profiled;
};

struct page {
    struct arena *arena; /* freeing it closes the page */
    struct page_options options;
    struct sample_log *log;
    struct tab *tab;
    const number_list *viewport;
    struct realms realms;
    struct frame_log frames;
    struct request_log requests;
    struct interceptor interceptor;
    struct probe_news news;
    struct long_tasks long_tasks;
    struct scheduler *scheduler;              /* null unless this is an exact pass */
    struct settings emulated;                 /* the exact pass is not slowed on purpose */
    struct tracer *tracer;                    /* null unless it is being traced */
    LIST(const struct cdp_call *) injections; /* of the probe into workers */
    double flicker_frames, idle_frames;       /* so far, in the exact pass */
    double tapped_ms;                         /* when the latest touch ended, if it was a tap; else 0 */
    bool is_hidden;                           /* the draws of its map may be left out just now */
    bool is_missing;                          /* the server answered its URL with 404 */
    bool damaged;                             /* the browser must not be used again */
};

/* Opens a blank page with the scenario's settings. */
[[nodiscard]] struct page *page_open(struct arena *arena, const struct page_options *options, struct sample_log *log,
                                     struct error *error);
/* Starts loading a URL, and returns when its document has the probe. */
[[nodiscard]] bool page_navigate(struct page *page, const char *url, struct error *error);
[[nodiscard]] bool page_resize(struct page *page, const number_list *size, struct error *error);
/* Forgets all that was observed but the faults. */
void page_forget(struct page *page);

/* Of every wait from now on; and the same with the scenario's own. */
void page_set_timeout(struct page *page, double timeout_ms);
void page_restart_timeout(struct page *page);

/* One turn of a wait for a script. In the exact pass, nothing happens in a page without these. */
[[nodiscard]] bool page_serve(struct page *page, const struct cdp_call *call, struct error *error);

/* Tells the next document what time it is. */
void page_prepare_navigation(struct page *page);

/* Fetches the counts that the page does not send by itself. */
[[nodiscard]] bool page_update_counts(struct page *page, struct error *error);

/* The work, frames and requests so far. */
metric_list page_counts(const struct page *page);
/* Whether the present document has shown a frame. */
bool page_has_frame(const struct page *page);
/* When the page last drew or loaded anything. */
double page_last_activity_ms(const struct page *page);
/* Fails if a worker is without the probe, and so would draw unseen. */
[[nodiscard]] bool page_check_injections(struct page *page, struct error *error);
