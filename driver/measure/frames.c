#include "measure/frames.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"
#include "stats/describe.h"

static const char *const work_names[WORK_COUNT] = {"drawCalls",   "vertices",     "glCalls",
                                                   "uploadBytes", "programLinks", "readbacks"};

static double total_work(const struct frame_log *frames, enum gl_count count)
{
    double total = 0;
    FOR_EACH (work, frames->work)
        total += work->counts[count];
    return total;
}

static void update_work(struct frame_log *frames, struct realm *realm, const cJSON *counts)
{
    struct realm_work *own = nullptr;
    FOR_EACH (work, frames->work)
        own = work->realm == realm ? work : own;
    own = own ? own : PUSH(frames->arena, frames->work);
    own->realm = realm;
    for (int i = 0; i < WORK_COUNT; i++)
        own->counts[i] = json_number(counts, work_names[i]);
    realm->draws |= own->counts[WORK_CALLS] > 0;
}

struct canvas *frames_find_canvas(const struct frame_log *frames, const struct realm *realm, int id)
{
    FOR_EACH (canvas, frames->canvases)
        if ((*canvas)->realm == realm && (*canvas)->id == id)
            return *canvas;
    return nullptr;
}

static struct canvas *update_canvas(struct frame_log *frames, struct realm *realm, const cJSON *json)
{
    struct arena *arena = frames->arena;
    int id = json_int(json, "id");
    struct canvas *canvas = frames_find_canvas(frames, realm, id);
    if (!canvas) {
        canvas = *PUSH(arena, frames->canvases) = NEW(arena, struct canvas);
        *canvas = (struct canvas){realm, id, arena_strdup(arena, json_string(json, "kind")),
                                  .remote = json_true(json, "remote")};
        realm->has_canvas = realm->draws = true;
    }
    canvas->width = json_int(json, "width");
    canvas->height = json_int(json, "height");
    return canvas;
}

static void on_placeholder(struct frame_log *frames, struct realm *realm, const cJSON *json)
{
    struct canvas *canvas = update_canvas(frames, realm, json);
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
static bool is_older(const struct canvas *a, const struct canvas *b)
{
    return a->realm == b->realm ? a->id < b->id : a->realm->number < b->realm->number;
}

/* Nothing identifies a canvas across a transfer to a worker. So the two ends are paired by size, and where sizes are
 * equal, by age. */
static const struct canvas *placeholder_of(const struct frame_log *frames, const struct canvas *drawn)
{
    size_t rank = 0;
    FOR_EACH (other, frames->canvases)
        rank += (*other)->remote && (*other)->width == drawn->width && (*other)->height == drawn->height &&
                is_older(*other, drawn);
    const struct canvas *found = nullptr;
    FOR_EACH (candidate, frames->canvases) {
        if (!fits(*candidate, drawn))
            continue;
        size_t older = 0;
        FOR_EACH (other, frames->canvases)
            older += fits(*other, drawn) && is_older(*other, *candidate);
        if (older == rank)
            return *candidate;
        found = *candidate;
    }
    return found;
}

/* Pairs are kept once made: sizes change later, and not at both ends at once. */
static void pair_canvases(struct frame_log *frames)
{
    FOR_EACH (canvas, frames->canvases)
        if ((*canvas)->remote && !(*canvas)->element)
            (*canvas)->element = placeholder_of(frames, *canvas);
}

static void on_frame(struct frame_log *frames, struct realm *realm, const cJSON *message)
{
    struct frame frame = {json_number(message, "begun"), json_number(message, "at"), realm,
                          .of_document = json_true(message, "document"), .draw_calls = total_work(frames, WORK_DRAWS)};
    const cJSON *canvases = json_get(message, "canvases"), *json = nullptr;
    bool certain = frame.of_document;
    cJSON_ArrayForEach (json, canvases) {
        struct canvas *canvas = update_canvas(frames, realm, json);
        if (!canvas->first_frame_at)
            canvas->first_frame_at = frame.finished_at;
        certain = certain || !canvas->remote;
        if (canvas->remote && !(frame.remote && frame.remote->element && frame.remote->element->visible_at))
            frame.remote = canvas;
    }
    if (certain)
        frame.remote = nullptr;
    *PUSH(frames->arena, frames->all) = frame;
    if (!frame.remote || !frame.remote->element || frame.remote->element->visible_at)
        frames->last_frame_ms = clock_now_ms();
}

void frames_observe(struct frame_log *frames, struct realm *realm, const cJSON *message)
{
    const cJSON *counts = json_get(message, "counts"), *json = nullptr;
    if (counts)
        update_work(frames, realm, counts);
    const char *type = json_string(message, "type");
    if (text_equal(type, "frame"))
        on_frame(frames, realm, message);
    if (text_equal(type, "placeholders")) {
        const cJSON *canvases = json_get(message, "canvases");
        cJSON_ArrayForEach (json, canvases)
            on_placeholder(frames, realm, json);
        pair_canvases(frames);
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

frame_list frames_visible(const struct frame_log *frames)
{
    struct arena *arena = frames->arena;
    frame_list visible = {};
    FOR_EACH (frame, frames->all) {
        if (!seen_at(frame))
            continue;
        *PUSH(arena, visible) = *frame;
        visible.items[visible.count - 1].finished_at = seen_at(frame);
    }
    if (visible.count)
        qsort(visible.items, visible.count, sizeof *visible.items, by_finish);
    return visible;
}

double frames_last_at(const struct frame_log *frames, double begun_before_at)
{
    double last_at = 0;
    FOR_EACH (frame, frames->all)
        if (frame->begun_at <= begun_before_at)
            last_at = fmax(last_at, seen_at(frame));
    return last_at;
}

const struct canvas *frames_drawn_canvas(const struct frame_log *frames, const struct canvas *canvas)
{
    FOR_EACH (other, frames->canvases)
        if ((*other)->element == canvas)
            return *other;
    return canvas;
}

metric_list frames_counts(const struct frame_log *frames)
{
    struct arena *arena = frames->arena;
    metric_list counts = {};
    for (int i = 0; i < WORK_COUNT; i++)
        *PUSH(arena, counts) = (struct metric){work_names[i], total_work(frames, i)};
    double shown = 0;
    FOR_EACH (frame, frames->all)
        shown += !frame->of_document && seen_at(frame);
    *PUSH(arena, counts) = (struct metric){"frames", shown};
    return counts;
}

/* A page and its worker that each draw sixty frames a second show sixty, so the pace is that of one of them. */
static frame_list busiest_frames(const struct frame_log *frames, double start_at)
{
    frame_list all = frames_visible(frames), busiest = {};
    FOR_EACH (work, frames->work) {
        frame_list own = {};
        FOR_EACH (frame, all)
            if (frame->realm == work->realm && frame->finished_at > start_at)
                *PUSH(frames->arena, own) = *frame;
        busiest = own.count > busiest.count ? own : busiest;
    }
    return busiest;
}

void frames_record_pace(const struct frame_log *frames, struct sample_log *log, const char *prefix, double start_at,
                        double end_at)
{
    struct arena *arena = frames->arena;
    frame_list busiest = busiest_frames(frames, start_at);
    number_list times = {}, draws = {};
    for (size_t i = 1; i < busiest.count; i++) {
        const struct frame *previous = &busiest.items[i - 1], *frame = &busiest.items[i];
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
        sample_log_metric(log, arena_printf(arena, "%s%s", prefix, pace[i].name), pace[i].value);
}
