#include "measure/long_tasks.h"

#include <math.h>

#include "base/text.h"

/* The browser reports no shorter task, and only the time past this counts as blocking. */
constexpr int LONG_TASK_MS = 50;

static void add_task(struct long_tasks *tasks, struct thread_span task)
{
    double ms = task.ms;
    for (const struct thread_span *wait = tasks->waits; wait < tasks->waits + REMEMBERED_WAITS; wait++)
        ms -= fmax(0, fmin(task.at + task.ms, wait->at + wait->ms) - fmax(task.at, wait->at));
    if (ms <= LONG_TASK_MS)
        return;
    tasks->blocking_ms += ms - LONG_TASK_MS;
    tasks->longest_ms = fmax(tasks->longest_ms, ms);
}

void long_tasks_observe(struct long_tasks *tasks, const cJSON *message)
{
    const char *type = json_string(message, "type");
    struct thread_span span = {json_number(message, "at"), json_number(message, "ms")};
    if (text_equal(type, "ownWait"))
        tasks->waits[tasks->wait_count++ % REMEMBERED_WAITS] = span;
    else if (text_equal(type, "longTask"))
        add_task(tasks, span);
}

void long_tasks_record(const struct long_tasks *tasks, struct sample_log *log)
{
    sample_log_metric(log, "blockingTimeMs", tasks->blocking_ms);
    sample_log_metric(log, "longestTaskMs", tasks->longest_ms);
}
