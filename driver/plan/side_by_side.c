#include "plan/side_by_side.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

constexpr int MAX_WORKERS = 8;

struct queue {
    const struct job *job;
    const struct shared_work *work;
    atomic_size_t next;
    atomic_bool stopped;
};

/* A thread with a browser, servers and memory of its own. */
struct worker {
    struct job job;
    struct environment environment;
    struct site *sites[MAX_SITES];
    struct queue *queue;
    pthread_t thread;
    struct error error;
};

static bool measure(struct worker *worker, size_t index)
{
    const struct scenario *scenario = &worker->job.corpus->scenarios.items[index];
    struct result *result = &worker->job.report->results.items[index];
    const struct shared_work *work = worker->queue->work;
    return work->measure(&worker->job, worker->sites, scenario, result, work->plan, &worker->error);
}

static void *run_worker(void *subject)
{
    struct worker *worker = subject;
    struct queue *queue = worker->queue;
    for (size_t index; !queue->stopped && (index = queue->next++) < queue->job->corpus->scenarios.count;) {
        if (!measure(worker, index)) {
            queue->stopped = true;
            return worker;
        }
    }
    return nullptr;
}

static bool open_worker(struct job *job, struct worker *worker, bool is_first, struct error *error)
{
    struct arena *arena = arena_child(job->arena);
    worker->job = *job;
    worker->job.arena = arena;
    worker->job.files = (struct file_store){arena, job->files.folder};
    worker->environment = job->report->environment;
    worker->job.launcher = launcher_like(arena, job->launcher, &worker->environment);
    struct site *const *sites = worker->queue->work->sites;
    for (size_t i = 0; i < MAX_SITES && sites[i]; i++) {
        worker->sites[i] = is_first ? sites[i]
                                    : job_site(&worker->job, arena, sites[i]->corpus, sites[i]->twin_build,
                                               i ? worker->sites[0] : nullptr, error);
        if (!worker->sites[i])
            return false;
    }
    return true;
}

static bool run_workers(struct worker *workers, size_t count, struct error *error)
{
    size_t started = 0;
    int problem = 0;
    while (started < count &&
           !(problem = pthread_create(&workers[started].thread, nullptr, run_worker, &workers[started])))
        started++;
    bool ok = started || fail(error, ERROR_MACHINE, "cannot start a thread: %s", strerror(problem));
    for (size_t i = 0; i < started; i++) {
        void *failed = nullptr;
        pthread_join(workers[i].thread, &failed);
        if (failed && ok)
            *error = workers[i].error;
        ok = ok && !failed;
    }
    return ok;
}

static void gather_shaders(struct job *job, const struct worker *worker, const struct series *series)
{
    FOR_EACH (shader, series->shaders) {
        const char *source = table_get(&worker->job.shader_sources, shader->sha256);
        if (source)
            table_set(job->arena, &job->shader_sources, shader->sha256, source);
    }
}

static void gather(struct job *job, struct worker *worker)
{
    launcher_discard_browser(worker->job.launcher);
    if (worker->environment.browser)
        job->report->environment = worker->environment;
    FOR_EACH (result, job->report->results) {
        gather_shaders(job, worker, &result->series);
        if (result->baseline)
            gather_shaders(job, worker, result->baseline);
    }
}

static bool measure_side_by_side(struct job *job, const struct shared_work *shared, struct error *error)
{
    /* One more than there are CPUs fills the time in which a page only waits. */
    size_t count = job->corpus->server.port ? 1 : MIN(MAX_WORKERS, (size_t)job->report->environment.host.cpu_count + 1);
    count = MAX(1, MIN(count, job->corpus->scenarios.count));
    struct worker *workers = NEW_ARRAY(job->arena, struct worker, count);
    struct queue queue = {job, shared};
    for (size_t i = 0; i < count; i++) {
        workers[i].queue = &queue;
        if (!open_worker(job, &workers[i], i == 0, error))
            return false;
    }
    FOR_EACH (scenario, job->corpus->scenarios)
        job_result(job, scenario);
    bool ok = run_workers(workers, count, error);
    for (size_t i = 0; i < count; i++)
        gather(job, &workers[i]);
    return ok;
}

bool plan_each_scenario(struct job *job, const struct shared_work *work, struct error *error)
{
    if (job->options.quick)
        return measure_side_by_side(job, work, error);
    FOR_EACH (scenario, job->corpus->scenarios)
        if (!work->measure(job, work->sites, scenario, job_result(job, scenario), work->plan, error))
            return false;
    return true;
}
