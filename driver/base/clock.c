#include "base/clock.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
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
    time_t now = time(nullptr);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return arena_strdup(arena, text);
}

double clock_epoch_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock_parse(const char *text)
{
    static const char *const formats[] = {"%Y-%m-%dT%H:%M:%S", "%a, %d %b %Y %H:%M:%S GMT", "%Y-%m-%d"};
    for (size_t i = 0; text && i < COUNT_OF(formats); i++) {
        struct tm parts = {};
        const char *rest = strptime(text, formats[i], &parts);
        if (rest && *rest == '.')
            rest += 1 + strspn(rest + 1, "0123456789");
        if (rest && *rest)
            rest = strptime(rest, "%z", &parts);
        int day = parts.tm_mday;
        double offset = (double)parts.tm_gmtoff, seconds = (double)timegm(&parts);
        if (rest && !*rest && parts.tm_mday == day) /* timegm turns February 30 into March 2 */
            return seconds - offset;
    }
    return NAN;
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
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, nullptr);
    signal(SIGCHLD, SIG_DFL); /* left ignored by our parent, it would throw exit statuses away */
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
