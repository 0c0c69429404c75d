#include "measure/trace.h"

#include <math.h>
#include <string.h>

#include "browser/capture.h"
#include "capture/image/film.h"

constexpr int TRACE_TIMEOUT_MS = 60000;
constexpr int TRACE_LIMIT = 256 * MEGABYTE;
constexpr int MAX_FILM_FRAMES = 120;

struct shot {
    struct bytes jpeg;
    double at;
    struct film_signature *signature;
};

struct tracer {
    struct arena *arena;
    struct tab *tab;
    const struct sample_log *log;
    struct buffer events;
    bool complete;
    LIST(struct shot) shots;
};

static void release_events(void *events)
{
    buffer_release(events);
}

struct tracer *tracer_new(struct arena *arena, struct tab *tab, const struct sample_log *log)
{
    struct tracer *tracer = NEW(arena, struct tracer);
    *tracer = (struct tracer){arena, tab, log};
    arena_defer(arena, release_events, &tracer->events);
    buffer_puts(&tracer->events, "{\"traceEvents\":[");
    return tracer;
}

bool tracer_start(struct tracer *tracer, struct error *error)
{
    tab_set_timeout(tracer->tab, TRACE_TIMEOUT_MS);
    return tab_start_tracing(tracer->tab, error);
}

static const char *redacted(const struct tracer *tracer, struct arena *arena, const cJSON *json)
{
    redact_json(arena, tracer->log->secrets, (cJSON *)json);
    return json_print(arena, json);
}

static void on_screen_frame(struct tracer *tracer, struct bytes jpeg, double at)
{
    struct film_signature signature;
    struct shot *last = tracer->shots.count ? &tracer->shots.items[tracer->shots.count - 1] : nullptr;
    if (!film_sign(jpeg, &signature) || (last && !film_distance(last->signature, &signature)))
        return;
    /* A full strip still ends with the last frame. */
    *(last && tracer->shots.count == MAX_FILM_FRAMES ? last : PUSH(tracer->arena, tracer->shots)) =
        (struct shot){{arena_copy(tracer->arena, jpeg.data, jpeg.length), jpeg.length},
                      at,
                      arena_copy(tracer->arena, &signature, sizeof signature)};
}

void tracer_observe(struct tracer *tracer, struct arena *scratch, const struct event *event)
{
    if (event->kind == EVENT_SCREEN_FRAME) {
        tab_acknowledge_screen_frame(tracer->tab, event->screen.id);
        on_screen_frame(tracer, event->screen.jpeg, event->screen.at);
    }
    struct buffer *out = &tracer->events;
    const cJSON *events = event->kind == EVENT_TRACE_DATA ? event->trace_events : nullptr, *json = nullptr;
    cJSON_ArrayForEach (json, events)
        if (out->length < TRACE_LIMIT)
            buffer_printf(out, "%s\n%s", out->data[out->length - 1] == '[' ? "" : ",", redacted(tracer, scratch, json));
    tracer->complete |= event->kind == EVENT_TRACE_COMPLETE;
}

static bool store_filmstrip(const struct tracer *tracer, double origin_at, struct file_store *files,
                            struct trace *trace, struct error *error)
{
    FOR_EACH (shot, tracer->shots) {
        const struct film_signature *last = tracer->shots.items[tracer->shots.count - 1].signature;
        double whole_way = film_distance(tracer->shots.items[0].signature, last);
        double progress = whole_way ? fmax(0, 1 - film_distance(shot->signature, last) / whole_way) : 1;
        const char *path = file_store_put(files, shot->jpeg, "jpg", error);
        if (!path)
            return false;
        *PUSH(files->arena, trace->filmstrip) =
            (struct film_frame){path, fmax(0, round(shot->at - origin_at)), round(progress * 1000) / 1000};
    }
    return true;
}

static const char *store_text(struct file_store *files, const char *text, const char *extension, struct error *error)
{
    return file_store_put(files, (struct bytes){(unsigned char *)text, strlen(text)}, extension, error);
}

bool tracer_finish(struct tracer *tracer, double origin_at, struct file_store *files, struct trace *trace,
                   struct error *error)
{
    const cJSON *profile = nullptr;
    tab_set_timeout(tracer->tab, TRACE_TIMEOUT_MS);
    bool ok = tab_stop_tracing(tracer->tab, &profile, error);
    while (ok && !tracer->complete)
        ok = tab_pump(tracer->tab, INFINITY, error);
    if (!ok)
        return error_is_subjects(error); /* a page that crashed or hangs leaves no trace, and has failed already */
    buffer_puts(&tracer->events, "]}\n");
    return (trace->events = store_text(files, tracer->events.data, "trace.json", error)) &&
           (!profile ||
            (trace->profile = store_text(files, redacted(tracer, tracer->arena, profile), "cpuprofile", error))) &&
           store_filmstrip(tracer, origin_at, files, trace, error);
}
