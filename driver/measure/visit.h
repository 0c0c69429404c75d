/* One page load in progress: what the files that take a page's sample share. Times ending in _at are the browser's,
 * in milliseconds since 1970; those ending in _ms are the driver's clock, and serve only for waiting. */
#pragma once

#include "browser/tab.h"
#include "measure/sampler.h"

enum work_count : int { WORK_DRAWS, WORK_CALLS, WORK_UPLOAD, WORK_LINKS, WORK_READBACKS, WORK_COUNT };

/* A frame or a worker in which the probe runs. */
struct realm {
    const char *session, *url;
    int context_id;
    bool is_window, gone;
    bool may_block; /* it has shared memory, and may sleep on it for ever */
    double work[WORK_COUNT];
    LIST(struct canvas *) canvases;
    const struct cdp_call *question; /* the latest that it was asked */
};

struct canvas {
    const struct realm *realm;
    int id;
    const char *kind;
    int width, height;
    bool remote;                  /* a worker draws it, and knows nothing of its element */
    bool placeholder;             /* the element of such a canvas */
    const struct canvas *element; /* a remote canvas's placeholder, once it is known */
    int transferred_width, transferred_height;
    double visible_at;     /* of a placeholder; 0 while it is not */
    double first_frame_at; /* 0 if there was none */
};

struct frame {
    double begun_at, finished_at;
    const struct realm *realm;
    const struct canvas *remote; /* if set, the frame counts only once that canvas's placeholder is visible */
    bool of_document;            /* no canvas was involved */
    double draw_calls;           /* in the whole visit so far */
};
typedef LIST(struct frame) frame_list;

struct request {
    const char *id, *url, *session, *loader, *frame;
    double start_at, start_seconds, end_at, bytes, decoded_bytes;
    int status;
    bool open;    /* not ended, and to be waited for */
    bool counted; /* part of the page's own loading */
    bool faulted;
};

/* Where the load or a step began, and the counts at that moment. */
struct phase {
    const struct step *step; /* null for the load */
    double start_at;
    metric_list counts;
};

struct visit {
    struct arena *arena; /* freed when the sample is done */
    struct sampler *sampler;
    const struct scenario *scenario;
    const struct settings *settings;
    struct sample *sample;
    struct tab *tab;
    const char *url, *origin;
    const number_list *viewport;
    LIST(const struct cdp_call *) preparations; /* calls that must succeed before the page loads */
    LIST(const struct cdp_call *) injections;   /* of the probe into workers */

    /* What has been observed. Forgotten after the untimed loads. */
    struct observed {
        double origin_at; /* the start of the first navigation */
        LIST(struct realm *) realms;
        LIST(struct canvas *) canvases;
        frame_list frames;
        LIST(struct request *) requests;
        struct table request_by_id;
        size_t open_requests;
        metric_list stages;
        LIST(struct phase) phases;
        bool animated;
    } seen;
    struct realm *top;    /* null between documents */
    double top_origin_at; /* the start of its navigation */
    const char *unmet;    /* why the awaited condition does not hold */
    const char *awaited_input;
    const char *input_target; /* the element that got it */
    double input_at;
    double rest_at; /* when a drag's last move had been drawn */
    double last_frame_ms, last_request_ms;
    int *route_uses;                /* by route */
    struct table intended_failures; /* the ids of the requests that a route failed */
    struct table replayed;          /* the latest response to each kind of request */
    picture_list remembered;
    bool offline, repeating;
    struct recording *recording; /* of a trace */
    bool asked_for_webgpu, asked_for_webgl;
    bool shares_memory; /* the page is cross-origin isolated */
    bool damaged;       /* the browser must not be used again */
};

/* Opens a tab with the scenario's settings. */
[[nodiscard]] bool visit_open(struct visit *visit, struct error *error);
/* Starts loading a URL, and returns when its document has the probe. */
[[nodiscard]] bool visit_navigate(struct visit *visit, const char *url, double deadline_ms, struct error *error);
const struct cdp_call *visit_set_viewport(struct visit *visit, const number_list *size);
/* Applies `offline` to every target. */
[[nodiscard]] bool visit_apply_offline(struct visit *visit, double deadline_ms, struct error *error);
/* Set-up steps and the cycles of a repeat record nothing. */
bool visit_is_measured(const struct visit *visit);
/* Lets the page run for a fixed time. */
[[nodiscard]] bool visit_pause(struct visit *visit, double ms, struct error *error);
[[gnu::format(printf, 4, 5)]] void visit_fault(struct visit *visit, enum fault_kind kind, const char *source,
                                               const char *format, ...);
/* Records a number, to a hundredth for a time. */
void visit_metric(struct visit *visit, const char *name, double value);
/* When the page last drew or loaded anything. */
double visit_last_activity_ms(const struct visit *visit);
