#include "base/clock.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

static atomic_int received_signal;
static _Thread_local bool deferred;

double clock_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

const char *clock_timestamp(struct arena *arena)
{
    char text[32];
    struct tm parts;
    time_t now = time(NULL);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return arena_strdup(arena, text);
}

bool clock_within(double deadline_ms, struct error *error)
{
    if (received_signal && !deferred)
        return fail(error, ERROR_INTERRUPTED, "interrupted");
    return clock_now_ms() < deadline_ms || fail(error, ERROR_DEADLINE, "timed out");
}

double clock_slice_ms(double deadline_ms)
{
    return fmax(0, fmin(WAIT_SLICE_MS, deadline_ms - clock_now_ms()));
}

static void on_signal(int number)
{
    received_signal = number;
}

void interrupt_watch(void)
{
    /* A second signal of the same kind ends the process at once; the guards then end its children. */
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void interrupt_defer(bool defer)
{
    deferred = defer;
}

int interrupt_signal(void)
{
    return received_signal;
}
