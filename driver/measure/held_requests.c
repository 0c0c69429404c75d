#include "measure/held_requests.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "browser/interception.h"

/* A server may answer one request only after it has had another, or only when it has news. */
constexpr int FLIGHT_PATIENCE_MS = 3000;
constexpr int FLIGHT_LOOK_MS = 20;
/* On a busy machine, even a browser that only waits is seldom found idle. */
constexpr double BUSY_LOOK_WEIGHT = 0.25;
/* In real time a browser has this many requests to one host in flight. */
constexpr double PARALLEL_REQUESTS = 6;

struct arrival {
    const struct paused_request *paused;
    const struct request *request;
    size_t target;
};

/* Frames and workers run side by side, so only the order within each of them repeats. */
static int in_order(const void *a, const void *b)
{
    const struct arrival *x = a, *y = b;
    if (x->target != y->target)
        return x->target < y->target ? -1 : 1;
    if (x->request && x->request != y->request)
        return x->request->number < y->request->number ? -1 : 1;
    return strcmp(x->paused->paused.request.url, y->paused->paused.request.url);
}

static enum held_role role_of(const char *resource_type)
{
    if (text_equal(resource_type, "Stylesheet"))
        return HELD_FOR_RENDERING;
    return text_equal(resource_type, "Script") || text_equal(resource_type, "Other") ? HELD_FOR_A_WORKER
                                                                                     : HELD_FOR_DATA;
}

static void enqueue(struct held_requests *held, const struct arrival *arrival, double now_ms, size_t frames)
{
    struct arena *arena = held->interceptor->arena;
    const struct paused_event *paused = &arrival->paused->paused;
    struct request_answer answer = interceptor_decide(held->interceptor, arena, paused);
    double due_ms = now_ms + (held->ignores_delays ? 0 : answer.delay_ms + held->latency_ms);
    answer.delay_ms = 0;
    *PUSH(arena, held->queue) = (struct held_request){arrival->paused->session,
                                                      paused->id,
                                                      arrival->request,
                                                      answer,
                                                      due_ms,
                                                      frames,
                                                      role_of(paused->request.resource_type)};
}

void held_take_arrivals(struct held_requests *held, const struct tab *tab, double now_ms, size_t frames)
{
    struct interceptor *interceptor = held->interceptor;
    struct arena *scratch = arena_new();
    LIST(struct arrival) arrivals = {};
    FOR_EACH (paused, interceptor->arrivals) {
        const struct request *request = table_get(&interceptor->requests->by_id, paused->paused.request_id);
        size_t target = request ? (size_t)(FIND(tab->sessions, request->session) - tab->sessions.items) : SIZE_MAX;
        *PUSH(scratch, arrivals) = (struct arrival){paused, request, target};
    }
    if (arrivals.count)
        qsort(arrivals.items, arrivals.count, sizeof *arrivals.items, in_order);
    FOR_EACH (arrival, arrivals)
        enqueue(held, arrival, now_ms, frames);
    interceptor->arrivals.count = 0;
    arena_free(scratch);
    size_t kept = 0;
    FOR_EACH (entry, held->queue)
        if (!entry->request || !entry->request->ended)
            held->queue.items[kept++] = *entry;
    held->queue.count = kept;
}

const struct held_request *held_next(const struct held_requests *held)
{
    const struct held_request *next = nullptr;
    FOR_EACH (entry, held->queue)
        next = !next || entry->due_ms < next->due_ms ? entry : next;
    return next;
}

bool held_has(const struct held_requests *held, enum held_role role)
{
    FOR_EACH (entry, held->queue)
        if (entry->role == role)
            return true;
    return false;
}

void held_release_next(struct held_requests *held, struct tab *tab)
{
    const struct held_request *next = held_next(held);
    if (!next)
        return;
    paused_answer(tab, next->session, next->id, &next->answer);
    held->in_flight = next->request;
    size_t index = (size_t)(next - held->queue.items);
    memmove(&held->queue.items[index], next + 1, (--held->queue.count - index) * sizeof *next);
}

/* A redirect pauses the same request again. */
static bool is_paused_again(const struct held_requests *held, const struct request *request)
{
    FOR_EACH (arrival, held->interceptor->arrivals)
        if (text_equal(arrival->paused.request_id, request->id))
            return true;
    return false;
}

/* Once the page has waited for one request in vain, the pass follows real time anyway. */
static bool has_stalled(const struct held_requests *held)
{
    FOR_EACH (request, held->overdue)
        if ((*request)->counted)
            return true;
    return false;
}

/* What has run since the last look, such as the ticks of the compositor, does not count. */
static bool is_idle_now(struct thread_watch *threads)
{
    if (threads)
        thread_watch_mark(threads);
    return !threads || thread_watch_is_idle(threads);
}

bool held_await_flight(struct held_requests *held, struct tab *tab, struct error *error)
{
    const struct request *request = held->in_flight;
    struct thread_watch *threads = tab->browser->threads;
    held->in_flight = nullptr;
    double idle_ms = 0, patience_ms = request && request->counted && !has_stalled(held)
                                          ? FLIGHT_PATIENCE_MS
                                          : held->interceptor->requests->log->settings->quiet_ms;
    while (request && !request->ended && !is_paused_again(held, request)) {
        if (idle_ms > patience_ms) {
            *PUSH(held->interceptor->arena, held->overdue) = request;
            break;
        }
        double look_ms = clock_now_ms() + FLIGHT_LOOK_MS;
        if (!tab_pump(tab, look_ms, error))
            return false;
        if (clock_now_ms() >= look_ms) {
            idle_ms += FLIGHT_LOOK_MS * (is_idle_now(threads) ? 1 : BUSY_LOOK_WEIGHT);
            tab_extend_timeout(tab, FLIGHT_LOOK_MS * (1 - 1 / PARALLEL_REQUESTS));
        }
    }
    return true;
}
