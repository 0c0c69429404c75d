#include "measure/memory_usage.h"

#include "base/text.h"
#include "browser/memory.h"
#include "judge/leaks.h"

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

bool memory_usage_take(struct realms *realms, struct memory_usage *usage, struct error *error)
{
    struct tab *tab = realms->tab;
    double *held = usage->held;
    *usage = (struct memory_usage){};
    tab->awaited = "the garbage collector";
    if (!target_heap_bytes(tab, tab->session, &held[HELD_HEAP], error))
        return false;
    for (size_t i = 0; i < realms->all.count; i++) {
        const struct realm *realm = realms->all.items[i];
        double bytes = 0;
        if (realm->is_window || realm->gone)
            continue;
        if (!realm->may_block && !target_heap_bytes(tab, realm->session, &bytes, error))
            return false;
        held[HELD_WORKERS]++;
        held[HELD_HEAP] += bytes;
    }
    if (!tab_count_dom(tab, &held[HELD_NODES], &held[HELD_LISTENERS], error) ||
        !realms_ask_each(realms, ASK_ALL, "liveGlObjects()", error))
        return false;
    FOR_EACH (realm, realms->all)
        for (int i = 0; i < HOLDING_COUNT; i++)
            held[i] += holdings[i].key ? json_number(script_value((*realm)->question), holdings[i].key) : 0;
    return true;
}

bool memory_usage_record_growth(struct sample_log *log, const struct step *step, const struct memory_usage usage[3],
                                struct error *error)
{
    struct arena *scratch = arena_new();
    string_list leaks = {};
    for (enum holding i = 0; i < HOLDING_COUNT; i++) {
        const char *name = arena_printf(scratch, "steps.%s.%s", step->label, holdings[i].metric);
        double growth = usage[2].held[i] - usage[0].held[i];
        sample_log_metric(log, name, growth);
        if (judge_is_leak(step, usage, i))
            *PUSH(scratch, leaks) = arena_printf(
                scratch, "%s %s", metric_format(scratch, growth, metric_describe(name).unit), holdings[i].noun);
    }
    bool ok =
        !leaks.count ||
        sample_log_stop(log, error,
                        (struct fault_facts){FAULT_LEAK, .detail = text_join(scratch, &leaks, ", "), step->cycles});
    arena_free(scratch);
    return ok;
}
