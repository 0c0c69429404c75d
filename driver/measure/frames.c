#include "measure/frames.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"
#include "stats/describe.h"

static const char *const work_names[WORK_COUNT] = {"drawCalls", "glCalls", "uploadBytes", "programLinks", "readbacks"};

static double total_work(const struct visit *visit, enum work_count count)
{
    double total = 0;
    FOR_EACH (realm, visit->seen.realms)
        total += (*realm)->work[count];
    return total;
}

static struct canvas *update_canvas(struct visit *visit, struct realm *realm, const cJSON *json)
{
    struct arena *arena = visit->arena;
    struct canvas *canvas = nullptr;
    int id = json_int(json, "id");
    FOR_EACH (known, realm->canvases)
        canvas = (*known)->id == id ? *known : canvas;
    if (!canvas) {
        canvas = *PUSH(arena, realm->canvases) = *PUSH(arena, visit->seen.canvases) = NEW(arena, struct canvas);
        *canvas = (struct canvas){realm, id, arena_strdup(arena, json_string(json, "kind")),
                                  .remote = json_true(json, "remote")};
    }
    canvas->width = json_int(json, "width");
    canvas->height = json_int(json, "height");
    return canvas;
}

static void on_placeholder(struct visit *visit, struct realm *realm, const cJSON *json)
{
    struct canvas *canvas = update_canvas(visit, realm, json);
    canvas->placeholder = true;
    canvas->transferred_width = json_int(json, "transferredSize.width");
    canvas->transferred_height = json_int(json, "transferredSize.height");
    canvas->visible_at = json_number(json, "visibleSince");
}

static bool fits(const struct canvas *placeholder, const struct canvas *drawn)
{
    return placeholder->placeholder && drawn->remote &&
           ((placeholder->width == drawn->width && placeholder->height == drawn->height) ||
            (placeholder->transferred_width == drawn->width && placeholder->transferred_height == drawn->height));
}

/* Whether the page made `a` before `b`, as far as can be told. */
static bool is_older(const struct visit *visit, const struct canvas *a, const struct canvas *b)
{
    if (a->realm == b->realm)
        return a->id < b->id;
    FOR_EACH (realm, visit->seen.realms)
        if (*realm == a->realm || *realm == b->realm)
            return *realm == a->realm;
    return false;
}

/* Nothing identifies a canvas across a transfer to a worker. So the two ends are paired by size, and where sizes are
 * equal, by age. */
static const struct canvas *placeholder_of(const struct visit *visit, const struct canvas *drawn)
{
    size_t rank = 0;
    FOR_EACH (other, visit->seen.canvases)
        rank += (*other)->remote && (*other)->width == drawn->width && (*other)->height == drawn->height &&
                is_older(visit, *other, drawn);
    const struct canvas *found = nullptr;
    FOR_EACH (candidate, visit->seen.canvases) {
        if (!fits(*candidate, drawn))
            continue;
        size_t older = 0;
        FOR_EACH (other, visit->seen.canvases)
            older += fits(*other, drawn) && is_older(visit, *other, *candidate);
        if (older == rank)
            return *candidate;
        found = *candidate;
    }
    return found;
}

/* Pairs are kept once made: sizes change later, and not at both ends at once. */
static void pair_canvases(struct visit *visit)
{
    FOR_EACH (canvas, visit->seen.canvases)
        if ((*canvas)->remote && !(*canvas)->element)
            (*canvas)->element = placeholder_of(visit, *canvas);
}

static void on_frame(struct visit *visit, struct realm *realm, const cJSON *message)
{
    struct frame frame = {json_number(message, "begun"), json_number(message, "at"), realm,
                          .of_document = json_true(message, "document"), .draw_calls = total_work(visit, WORK_DRAWS)};
    const cJSON *canvases = json_get(message, "canvases"), *json = nullptr;
    bool certain = frame.of_document;
    cJSON_ArrayForEach (json, canvases) {
        struct canvas *canvas = update_canvas(visit, realm, json);
        if (!canvas->first_frame_at)
            canvas->first_frame_at = frame.finished_at;
        certain = certain || !canvas->remote;
        if (canvas->remote && !(frame.remote && frame.remote->element && frame.remote->element->visible_at))
            frame.remote = canvas;
    }
    if (certain)
        frame.remote = nullptr;
    *PUSH(visit->arena, visit->seen.frames) = frame;
    if (!frame.remote || !frame.remote->element || frame.remote->element->visible_at)
        visit->last_frame_ms = clock_now_ms();
}

void frames_observe(struct visit *visit, struct realm *realm, const cJSON *message)
{
    const cJSON *counts = json_get(message, "counts"), *json = nullptr;
    for (int i = 0; counts && i < WORK_COUNT; i++)
        realm->work[i] = json_number(counts, work_names[i]);
    const char *type = json_string(message, "type");
    if (text_equal(type, "frame"))
        on_frame(visit, realm, message);
    if (text_equal(type, "placeholders")) {
        const cJSON *canvases = json_get(message, "canvases");
        cJSON_ArrayForEach (json, canvases)
            on_placeholder(visit, realm, json);
        pair_canvases(visit);
    }
}

/* 0 if the frame could not be seen. */
static double seen_at(const struct frame *frame)
{
    if (!frame->remote)
        return frame->finished_at;
    const struct canvas *element = frame->remote->element;
    return element && element->visible_at ? fmax(frame->finished_at, element->visible_at) : 0;
}

static int by_finish(const void *a, const void *b)
{
    double x = ((const struct frame *)a)->finished_at, y = ((const struct frame *)b)->finished_at;
    return (x > y) - (x < y);
}

frame_list frames_visible(const struct visit *visit, struct arena *arena)
{
    frame_list visible = {};
    FOR_EACH (frame, visit->seen.frames) {
        if (!seen_at(frame))
            continue;
        *PUSH(arena, visible) = *frame;
        visible.items[visible.count - 1].finished_at = seen_at(frame);
    }
    if (visible.count)
        qsort(visible.items, visible.count, sizeof *visible.items, by_finish);
    return visible;
}

double frames_last_at(const struct visit *visit, double begun_before_at)
{
    double last_at = 0;
    FOR_EACH (frame, visit->seen.frames)
        if (frame->begun_at <= begun_before_at)
            last_at = fmax(last_at, seen_at(frame));
    return last_at;
}

const struct canvas *frames_drawn_canvas(const struct visit *visit, const struct canvas *canvas)
{
    FOR_EACH (other, visit->seen.canvases)
        if ((*other)->element == canvas)
            return *other;
    return canvas;
}

metric_list frames_counts(const struct visit *visit)
{
    struct arena *arena = visit->arena;
    metric_list counts = {};
    for (int i = 0; i < WORK_COUNT; i++)
        *PUSH(arena, counts) = (struct metric){work_names[i], total_work(visit, i)};
    double frames = 0, requests = 0, bytes = 0;
    FOR_EACH (frame, visit->seen.frames)
        frames += !frame->of_document && seen_at(frame);
    FOR_EACH (request, visit->seen.requests) {
        requests += (*request)->counted;
        bytes += (*request)->counted ? (*request)->bytes : 0;
    }
    *PUSH(arena, counts) = (struct metric){"frames", frames};
    *PUSH(arena, counts) = (struct metric){"requests", requests};
    *PUSH(arena, counts) = (struct metric){"transferBytes", bytes};
    return counts;
}

/* A page and its worker that each draw sixty frames a second show sixty, so the pace is that of one of them. */
static frame_list busiest_frames(struct visit *visit, double start_at)
{
    frame_list all = frames_visible(visit, visit->arena), busiest = {};
    FOR_EACH (realm, visit->seen.realms) {
        frame_list own = {};
        FOR_EACH (frame, all)
            if (frame->realm == *realm && frame->finished_at > start_at)
                *PUSH(visit->arena, own) = *frame;
        busiest = own.count > busiest.count ? own : busiest;
    }
    return busiest;
}

void frames_record_pace(struct visit *visit, const char *prefix, double start_at, double end_at)
{
    struct arena *arena = visit->arena;
    frame_list frames = busiest_frames(visit, start_at);
    number_list times = {}, draws = {};
    for (size_t i = 1; i < frames.count; i++) {
        const struct frame *previous = &frames.items[i - 1], *frame = &frames.items[i];
        if (frame->finished_at > end_at)
            continue;
        *PUSH(arena, times) = frame->finished_at - previous->finished_at;
        *PUSH(arena, draws) = fmax(0, frame->draw_calls - previous->draw_calls);
    }
    if (!times.count)
        return;
    struct description time = stats_describe(times.items, times.count);
    const struct metric pace[] = {
        {"frameRateFps", 1000 / fmax(time.mean, 0.01)},
        {"frameTimeP50Ms", time.median},
        {"frameTimeP95Ms", time.p95},
        {"frameTimeMaxMs", time.max},
        {"drawCallsPerFrame", stats_describe(draws.items, draws.count).median},
    };
    for (size_t i = 0; i < COUNT_OF(pace); i++)
        visit_metric(visit, arena_printf(arena, "%s%s", prefix, pace[i].name), pace[i].value);
}
