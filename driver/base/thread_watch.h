/* What the threads of a process group are doing, as Linux tells in /proc. */
#pragma once

#include <sys/types.h>

#include "base/arena.h"

struct thread_watch;

/* Keeps files open until the arena is freed. */
struct thread_watch *thread_watch_new(struct arena *arena, pid_t group);

/* Whether /proc shows this process as one of the group, with its threads. */
bool thread_watch_sees(struct thread_watch *watch, pid_t process);

/* What has run so far no longer counts against idleness. */
void thread_watch_mark(struct thread_watch *watch);

/* True if no thread has run since the last mark or call, and none is runnable. A thread that is starved of CPU is
 * runnable, so load cannot make a group look idle. */
bool thread_watch_is_idle(struct thread_watch *watch);

/* The CPU time of the group up to the last mark or call of thread_watch_is_idle. */
double thread_watch_cpu_ms(const struct thread_watch *watch);

struct thread_times {
    double running_ms, waiting_ms; /* on a CPU, and in the queue for one */
};

/* Summed over the threads that are alive. */
struct thread_times thread_watch_times(struct thread_watch *watch);
