/* The frames and the GL work that the probe reported, and the metrics that follow from them. */
#pragma once

#include "measure/visit.h"

/* Takes the probe's "frame", "counts" and "placeholders" messages. */
void frames_observe(struct visit *visit, struct realm *realm, const cJSON *message);

/* The frames that could be seen, in the order in which they were finished. */
frame_list frames_visible(const struct visit *visit, struct arena *arena);
/* When the last of the visible frames begun before `begun_before_at` was finished; 0 if there is none. */
double frames_last_at(const struct visit *visit, double begun_before_at);
/* The canvas that a worker draws for this placeholder, or else the canvas itself. */
const struct canvas *frames_drawn_canvas(const struct visit *visit, const struct canvas *canvas);
/* The work, frames and requests so far. */
metric_list frames_counts(const struct visit *visit);
/* Records the frame rate and the frame times of the frames finished between two times, under names that begin with
 * `prefix`. It takes at least two frames. */
void frames_record_pace(struct visit *visit, const char *prefix, double start_at, double end_at);
