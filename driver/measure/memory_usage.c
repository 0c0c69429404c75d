#include "measure/memory_usage.h"

#include <math.h>

#include "base/text.h"
#include "measure/realms.h"
#include "measure/settle.h"

/* One collection can leave what a finalizer or a weak callback frees for the next. */
constexpr int COLLECTIONS = 3;
constexpr int GPU_BYTES_PER_CYCLE = 1024;

static const struct {
    const char *key, *metric, *noun;
} holdings[HOLDING_COUNT] = {
    [HELD_HEAP] = {nullptr, "heapGrowthBytes", "of heap"},
    [HELD_NODES] = {nullptr, "nodeGrowth", "DOM nodes"},
    [HELD_LISTENERS] = {nullptr, "listenerGrowth", "event listeners"},
    [HELD_WORKERS] = {nullptr, "workerGrowth", "workers"},
    [HELD_CONTEXTS] = {"contexts", "contextGrowth", "GL contexts"},
    [HELD_BUFFERS] = {"buffers", "bufferGrowth", "GL buffers"},
    [HELD_TEXTURES] = {"textures", "textureGrowth", "GL textures"},
    [HELD_GPU_BYTES] = {"bytes", "gpuGrowthBytes", "in GL buffers and textures"},
};

static const cJSON *ask(struct visit *visit, const char *session, const char *method, double deadline_ms,
                        struct error *error)
{
    const struct cdp_call *call = cdp_send(visit->tab->cdp, visit->arena, session, method, "");
    return tab_await(visit->tab, call, deadline_ms, error) ? call->result : nullptr;
}

static void count_heap(struct visit *visit, const char *session, struct memory_usage *usage_now, double deadline_ms,
                       struct error *error)
{
    /* The inspector itself keeps what the page logged and what our steps returned. */
    cdp_post(visit->tab->cdp, session, "Runtime.discardConsoleEntries", "");
    cdp_post(visit->tab->cdp, session, "Runtime.releaseObjectGroup", "\"objectGroup\":\"" REALM_OBJECT_GROUP "\"");
    for (int i = 0; i < COLLECTIONS; i++)
        ask(visit, session, "HeapProfiler.collectGarbage", deadline_ms, error);
    const cJSON *usage = ask(visit, session, "Runtime.getHeapUsage", deadline_ms, error);
    usage_now->held[HELD_HEAP] += json_number(usage, "usedSize") + json_number(usage, "backingStorageSize");
}

bool memory_usage_take(struct visit *visit, struct memory_usage *usage_now, double deadline_ms, struct error *error)
{
    *usage_now = (struct memory_usage){};
    if (!settle_quiet(visit, deadline_ms, error))
        return false;
    count_heap(visit, visit->tab->session, usage_now, deadline_ms, error);
    for (size_t i = 0; i < visit->seen.realms.count; i++) {
        const struct realm *realm = visit->seen.realms.items[i];
        usage_now->held[HELD_WORKERS] += !realm->is_window && !realm->gone;
        if (!realm->is_window && !realm->gone && !realm->may_block)
            count_heap(visit, realm->session, usage_now, deadline_ms, error);
    }
    const cJSON *counters = ask(visit, visit->tab->session, "Memory.getDOMCounters", deadline_ms, error);
    if (!counters || !realms_ask_each(visit, ASK_ALL, "liveGlObjects()", deadline_ms, error))
        return settle_explain(visit, "the garbage collector", error);
    usage_now->held[HELD_NODES] = json_number(counters, "nodes");
    usage_now->held[HELD_LISTENERS] = json_number(counters, "jsEventListeners");
    FOR_EACH (realm, visit->seen.realms)
        for (int i = 0; i < HOLDING_COUNT; i++)
            usage_now->held[i] += holdings[i].key ? json_number(realm_answer((*realm)->question), holdings[i].key) : 0;
    return true;
}

bool census_judge(struct visit *visit, const struct step *step, const struct memory_usage counts[3],
                  struct error *error)
{
    string_list leaks = {};
    for (int i = 0; i < HOLDING_COUNT; i++) {
        const char *name = arena_printf(visit->arena, "steps.%s.%s", step->label, holdings[i].metric);
        double growth = counts[2].held[i] - counts[0].held[i], late_growth = counts[2].held[i] - counts[1].held[i];
        /* A cache, a pool and compiled code level off. A leak keeps growing: a count by at least one for every two
         * cycles. */
        double allowed = (i == HELD_HEAP        ? step->heap_bytes_per_cycle
                          : i == HELD_GPU_BYTES ? GPU_BYTES_PER_CYCLE
                                                : 0.5);
        visit_metric(visit, name, growth);
        if (growth >= allowed * step->cycles && late_growth >= allowed * floor(step->cycles / 2.0))
            *PUSH(visit->arena, leaks) =
                arena_printf(visit->arena, "%s %s", metric_format(visit->arena, growth, metric_describe(name).unit),
                             holdings[i].noun);
    }
    return !leaks.count ||
           fail(error, ERROR_SUBJECT, "%d cycles leaked %s", step->cycles, text_join(visit->arena, &leaks, ", "));
}
