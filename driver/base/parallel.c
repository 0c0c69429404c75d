#include "base/parallel.h"

#include "base/platform.h"

struct task {
    void (*work)(void *);
    void *argument;
};

static void *run_task(void *subject)
{
    const struct task *task = subject;
    task->work(task->argument);
    return nullptr;
}

void parallel_pair(void (*work)(void *), void *first, void *second)
{
    pthread_t thread;
    struct task task = {work, second};
    bool started = platform_start_thread_elsewhere(&thread, run_task, &task) == 0;
    work(first);
    if (started)
        pthread_join(thread, nullptr);
    else
        work(second);
}
