#include "browser/idleness.h"

#include <math.h>
#include <stdint.h>

#include "base/clock.h"

/* The looks become rarer as the wait goes on, so that they cost little and add a small share to it. */
constexpr double SHORTEST_NAP_MS = 0.1;
constexpr double LONGEST_NAP_MS = 4;
constexpr double NAP_SHARE = 1.0 / 8;

/* Sends what is queued, and handles what has arrived. */
static bool exchange(struct tab *tab, bool *was_silent, struct error *error)
{
    size_t first = tab->heard;
    for (size_t before = SIZE_MAX; before != tab->heard;) {
        before = tab->heard;
        if (!tab_pump(tab, 0, error))
            return false;
    }
    *was_silent = tab->heard == first;
    return true;
}

static bool is_over(const struct idle_wait *wait)
{
    return wait->is_over && wait->is_over(wait->context);
}

bool tab_await_idle(struct tab *tab, struct idle_wait *wait, struct error *error)
{
    struct thread_watch *threads = tab->browser->threads;
    bool was_idle = false, was_silent = false;
    thread_watch_mark(threads);
    double start_ms = clock_now_ms(), last_cpu_ms = thread_watch_cpu_ms(threads) + wait->patience_cpu_ms;
    /* Most answers take less time than a look does, so a wait for one begins with a long nap. */
    for (double nap_ms = wait->is_over ? LONGEST_NAP_MS : SHORTEST_NAP_MS; exchange(tab, &was_silent, error);) {
        wait->outcome = is_over(wait) ? IDLE_NOT_NEEDED : was_idle && was_silent ? IDLE_REACHED : IDLE_OUT_OF_PATIENCE;
        if (wait->outcome != IDLE_OUT_OF_PATIENCE || thread_watch_cpu_ms(threads) > last_cpu_ms)
            return true;
        size_t heard = tab->heard;
        if (!tab_pump(tab, clock_now_ms() + nap_ms, error))
            return false;
        was_idle = tab->heard == heard && !is_over(wait) && thread_watch_is_idle(threads);
        if (tab->heard != heard)
            thread_watch_mark(threads);
        nap_ms = fmax(SHORTEST_NAP_MS, fmin(LONGEST_NAP_MS, (clock_now_ms() - start_ms) * NAP_SHARE));
    }
    return false;
}
