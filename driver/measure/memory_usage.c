#include "measure/memory_usage.h"

#include <string.h>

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
    [HELD_PROGRAMS] = {"programs", "programGrowth", "GL programs"},
    [HELD_SHADERS] = {"shaders", "shaderGrowth", "GL shaders"},
    [HELD_FRAMEBUFFERS] = {"framebuffers", "framebufferGrowth", "GL framebuffers"},
    [HELD_RENDERBUFFERS] = {"renderbuffers", "renderbufferGrowth", "GL renderbuffers"},
    [HELD_VERTEX_ARRAYS] = {"vertexArrays", "vertexArrayGrowth", "GL vertex arrays"},
    [HELD_SAMPLERS] = {"samplers", "samplerGrowth", "GL samplers"},
    [HELD_QUERIES] = {"queries", "queryGrowth", "GL queries"},
    [HELD_SYNCS] = {"syncs", "syncGrowth", "GL sync objects"},
    [HELD_TRANSFORM_FEEDBACKS] = {"transformFeedbacks", "transformFeedbackGrowth", "GL transform feedbacks"},
    [HELD_WEBGPU_DEVICES] = {"webgpuDevices", "webgpuDeviceGrowth", "WebGPU devices"},
    [HELD_WEBGPU_BUFFERS] = {"webgpuBuffers", "webgpuBufferGrowth", "WebGPU buffers"},
    [HELD_WEBGPU_TEXTURES] = {"webgpuTextures", "webgpuTextureGrowth", "WebGPU textures"},
    [HELD_WEBGPU_OBJECTS] = {"webgpuObjects", "webgpuObjectGrowth", "other WebGPU objects"},
};

static void add_gl_objects(struct arena *arena, const cJSON *answer, struct memory_usage *usage)
{
    for (enum holding i = 0; i < HOLDING_COUNT; i++) {
        if (!holdings[i].key)
            continue;
        usage->held[i] += json_number(answer, holdings[i].key);
        const cJSON *place = json_get(json_get(answer, "birthplaces"), holdings[i].key);
        if (json_number(place, "growth") > usage->birthplaces[i].growth)
            usage->birthplaces[i] =
                (struct birthplace){json_number(place, "growth"), arena_strdup(arena, json_string(place, "stack"))};
    }
}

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
        add_gl_objects(realms->arena, script_value((*realm)->question), usage);
    return true;
}

/* `stack` may be null. */
static struct fault_facts made_at(struct arena *arena, struct fault_facts facts, const char *stack)
{
    facts.stack = text_split(arena, text_or(stack, ""), "\n");
    const char *place = facts.stack.count ? strstr(facts.stack.items[0], " (") : nullptr;
    if (place && text_ends_with(place, ")"))
        facts.source = arena_strndup(arena, place + 2, strlen(place) - 3);
    return facts;
}

bool memory_usage_record_growth(struct sample_log *log, const struct step *step, const struct memory_usage usage[3],
                                struct error *error)
{
    struct arena *scratch = arena_new();
    string_list leaks = {};
    const char *first_stack = nullptr;
    bool owner_leaked = false; /* a context or a device, which takes its objects with it */
    for (enum holding i = 0; i < HOLDING_COUNT; i++) {
        const char *name = arena_printf(scratch, "steps.%s.%s", step->label, holdings[i].metric);
        double growth = usage[2].held[i] - usage[0].held[i];
        sample_log_metric(log, name, growth);
        if (!judge_is_leak(step, usage, i))
            continue;
        const char *stack = usage[2].birthplaces[i].stack,
                   *amount = metric_format(scratch, growth, metric_describe(name).unit);
        const char *leak = *PUSH(scratch, leaks) = arena_printf(scratch, "%s %s", amount, holdings[i].noun);
        /* A fault has one stack. */
        if (stack && first_stack && !owner_leaked)
            sample_log_fault(log,
                             made_at(scratch, (struct fault_facts){FAULT_LEAK, .detail = leak, step->cycles}, stack));
        first_stack = text_or(first_stack, stack);
        owner_leaked |= i == HELD_CONTEXTS || i == HELD_WEBGPU_DEVICES;
    }
    struct fault_facts all = {FAULT_LEAK, .detail = text_join(scratch, &leaks, ", "), step->cycles};
    bool ok = !leaks.count || sample_log_stop(log, error, made_at(log->arena, all, first_stack));
    arena_free(scratch);
    return ok;
}
