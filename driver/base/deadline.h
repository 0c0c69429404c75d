/* A time limit on a process group, in which the time that the group spends waiting for a CPU does not count. */
#pragma once

#include "base/thread_watch.h"

struct deadline {
    struct thread_watch *watch; /* if null, all time counts */
    double left_ms, since_ms;   /* how much was left at that time of the clock */
    /* Nothing is read from /proc until half of the time has passed. From then on: */
    double looked_ms;
    struct thread_times times;
};

struct deadline deadline_start(struct thread_watch *watch, double limit_ms);

/* When to ask again. If that time is not in the future, the deadline has passed. */
double deadline_next_ms(struct deadline *deadline);

bool deadline_has_passed(struct deadline *deadline);
