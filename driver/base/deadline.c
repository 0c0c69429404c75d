#include "base/deadline.h"

#include <math.h>

#include "base/clock.h"

/* So that even a group which hardly ever runs comes to its deadline. */
constexpr double MAX_WAITING_SHARE = 0.95;

struct deadline deadline_start(struct thread_watch *watch, double limit_ms)
{
    return (struct deadline){watch, limit_ms, clock_now_ms()};
}

/* Threads wait side by side, so their sum overstates what the group lost. Neither bound alone is tight: the first is
 * for a group that mostly sleeps, the second for one with many busy threads. */
static double waiting_share(struct thread_times before, struct thread_times after, double elapsed_ms)
{
    double waiting_ms = after.waiting_ms - before.waiting_ms, running_ms = after.running_ms - before.running_ms;
    if (waiting_ms <= 0)
        return 0;
    return fmin(MAX_WAITING_SHARE, fmin(waiting_ms / elapsed_ms, waiting_ms / (waiting_ms + fmax(0, running_ms))));
}

static double due_ms(const struct deadline *deadline)
{
    return deadline->since_ms + deadline->left_ms / (deadline->watch && !deadline->looked_ms ? 2 : 1);
}

double deadline_next_ms(struct deadline *deadline)
{
    double now_ms = clock_now_ms();
    if (!deadline->watch || now_ms < due_ms(deadline) || (deadline->looked_ms && deadline->left_ms < 1))
        return due_ms(deadline);
    struct thread_times times = thread_watch_times(deadline->watch);
    if (deadline->looked_ms) {
        double share = waiting_share(deadline->times, times, now_ms - deadline->looked_ms);
        deadline->left_ms -= (now_ms - deadline->since_ms) * (1 - share);
        deadline->since_ms = now_ms;
    }
    deadline->looked_ms = now_ms;
    deadline->times = times;
    return due_ms(deadline);
}

bool deadline_has_passed(struct deadline *deadline)
{
    return deadline_next_ms(deadline) <= clock_now_ms();
}
