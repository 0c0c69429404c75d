/* The frames and the GL work that the probe reported, and the metrics that follow from them. */
#pragma once

#include "measure/realms.h"

enum gl_count : int { WORK_DRAWS, WORK_VERTICES, WORK_CALLS, WORK_UPLOAD, WORK_LINKS, WORK_READBACKS, WORK_COUNT };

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
    double draw_calls;           /* in the whole page so far */
};
typedef LIST(struct frame) frame_list;

struct realm_work {
    const struct realm *realm;
    double counts[WORK_COUNT];
};

struct frame_log {
    struct arena *arena;
    frame_list all;
    LIST(struct canvas *) canvases;
    LIST(struct realm_work) work; /* of each realm that has reported any */
    double last_frame_ms;
};

/* Takes the probe's "frame", "counts" and "placeholders" messages. */
void frames_observe(struct frame_log *frames, struct realm *realm, const cJSON *message);

/* The frames that could be seen, in the order in which they were finished. */
frame_list frames_visible(const struct frame_log *frames);
/* When the last of the visible frames begun before `begun_before_at` was finished; 0 if there is none. */
double frames_last_at(const struct frame_log *frames, double begun_before_at);
struct canvas *frames_find_canvas(const struct frame_log *frames, const struct realm *realm, int id);
/* The canvas that a worker draws for this placeholder, or else the canvas itself. */
const struct canvas *frames_drawn_canvas(const struct frame_log *frames, const struct canvas *canvas);

/* The work and the frames so far. */
metric_list frames_counts(const struct frame_log *frames);
/* Records the frame rate and the frame times of the frames finished between two times, under names that begin with
 * `prefix`. It takes at least two frames. */
void frames_record_pace(const struct frame_log *frames, struct sample_log *log, const char *prefix, double start_at,
                        double end_at);
