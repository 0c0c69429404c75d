/* How long the page's main thread was blocked. */
#pragma once

#include "measure/sample_log.h"

struct thread_span {
    double at, ms;
};

/* The browser tells of a task soon after it, and several frames may have been fenced by then. */
constexpr int REMEMBERED_WAITS = 64;

struct long_tasks {
    double blocking_ms, longest_ms;
    struct thread_span waits[REMEMBERED_WAITS]; /* the probe's latest, in a ring */
    size_t wait_count;
};

/* Takes any message of the probe. */
void long_tasks_observe(struct long_tasks *tasks, const cJSON *message);
void long_tasks_record(const struct long_tasks *tasks, struct sample_log *log);
