#include "measure/trace.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/text.h"
#include "capture/image/film.h"

constexpr int TRACE_TIMEOUT_MS = 60000;
constexpr int TRACE_LIMIT = 256 * MEGABYTE;
constexpr int MAX_FILM_FRAMES = 120;

static const char categories[] =
    "\"devtools.timeline\",\"disabled-by-default-devtools.timeline\",\"v8.execute\",\"loading\","
    "\"disabled-by-default-devtools.timeline.frame\",\"blink.user_timing\",\"gpu\"";

struct shot {
    struct bytes jpeg;
    double at;
    struct film_signature *signature;
};

struct recording {
    struct buffer events;
    bool complete;
    LIST(struct shot) shots;
};

static void release_events(void *events)
{
    buffer_release(events);
}

bool trace_begin(struct visit *visit, struct error *error)
{
    if (!visit->sampler->trace)
        return true;
    struct cdp *cdp = visit->tab->cdp;
    const char *session = visit->tab->session;
    visit->recording = NEW(visit->arena, struct recording);
    arena_defer(visit->arena, release_events, &visit->recording->events);
    buffer_puts(&visit->recording->events, "{\"traceEvents\":[");
    cdp_post(cdp, session, "Profiler.enable", "");
    cdp_post(cdp, session, "Profiler.start", "");
    cdp_post(cdp, session, "Page.startScreencast",
             "\"format\":\"jpeg\",\"quality\":70,\"maxWidth\":480,\"maxHeight\":480");
    return cdp_wait(cdp,
                    cdp_send(cdp, visit->arena, session, "Tracing.start",
                             "\"traceConfig\":{\"excludedCategories\":[\"*\"],\"includedCategories\":[%s]}",
                             categories),
                    clock_now_ms() + TRACE_TIMEOUT_MS, error);
}

static const char *redacted(struct visit *visit, struct arena *arena, const cJSON *json)
{
    redact_json(arena, &visit->sampler->site->corpus->secrets, (cJSON *)json);
    return json_print(arena, json);
}

static void on_film_frame(struct visit *visit, struct arena *scratch, const cJSON *params)
{
    struct recording *recording = visit->recording;
    struct bytes jpeg = base64_decode(scratch, json_string(params, "data"));
    struct film_signature signature;
    struct shot *last = recording->shots.count ? &recording->shots.items[recording->shots.count - 1] : nullptr;
    if (!film_sign(jpeg, &signature) || (last && !film_distance(last->signature, &signature)))
        return;
    /* A full strip still ends with the last frame. */
    *(last && recording->shots.count == MAX_FILM_FRAMES ? last : PUSH(visit->arena, recording->shots)) =
        (struct shot){{arena_copy(visit->arena, jpeg.data, jpeg.length), jpeg.length},
                      json_number(params, "metadata.timestamp") * 1000,
                      arena_copy(visit->arena, &signature, sizeof signature)};
}

void trace_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                   const cJSON *params)
{
    struct recording *recording = visit->recording;
    if (!recording)
        return;
    if (text_equal(method, "Page.screencastFrame")) {
        cdp_post(visit->tab->cdp, session, "Page.screencastFrameAck", "\"sessionId\":%.0f",
                 json_number(params, "sessionId"));
        on_film_frame(visit, scratch, params);
    }
    const cJSON *events = text_equal(method, "Tracing.dataCollected") ? json_get(params, "value") : nullptr,
                *event = nullptr;
    cJSON_ArrayForEach (event, events)
        if (recording->events.length < TRACE_LIMIT)
            buffer_printf(&recording->events, "%s\n%s",
                          recording->events.data[recording->events.length - 1] == '[' ? "" : ",",
                          redacted(visit, scratch, event));
    recording->complete |= text_equal(method, "Tracing.tracingComplete");
}

static bool store_filmstrip(struct visit *visit, struct trace *trace, struct error *error)
{
    const struct recording *recording = visit->recording;
    FOR_EACH (shot, recording->shots) {
        const struct film_signature *last = recording->shots.items[recording->shots.count - 1].signature;
        double whole_way = film_distance(recording->shots.items[0].signature, last);
        double progress = whole_way ? fmax(0, 1 - film_distance(shot->signature, last) / whole_way) : 1;
        const char *path = file_store_put(visit->sampler->files, shot->jpeg, "jpg", error);
        if (!path)
            return false;
        *PUSH(visit->sampler->arena, trace->filmstrip) =
            (struct film_frame){path, fmax(0, round(shot->at - visit->seen.origin_at)), round(progress * 1000) / 1000};
    }
    return true;
}

static const char *store_text(struct visit *visit, const char *text, const char *extension, struct error *error)
{
    return file_store_put(visit->sampler->files, (struct bytes){(unsigned char *)text, strlen(text)}, extension, error);
}

bool trace_end(struct visit *visit, struct error *error)
{
    struct recording *recording = visit->recording;
    if (!recording)
        return true;
    struct trace *trace = visit->sampler->trace;
    double deadline_ms = clock_now_ms() + TRACE_TIMEOUT_MS;
    const struct cdp_call *profile = cdp_send(visit->tab->cdp, visit->arena, visit->tab->session, "Profiler.stop", "");
    cdp_post(visit->tab->cdp, visit->tab->session, "Tracing.end", "");
    while (!recording->complete)
        if (!tab_pump(visit->tab, deadline_ms, deadline_ms, error))
            return error_is_subjects(error); /* a page that crashed or hangs leaves no trace, and has failed already */
    buffer_puts(&recording->events, "]}\n");
    return (trace->events = store_text(visit, recording->events.data, "trace.json", error)) &&
           (!profile->result ||
            (trace->profile = store_text(visit, redacted(visit, visit->arena, json_get(profile->result, "profile")),
                                         "cpuprofile", error))) &&
           store_filmstrip(visit, trace, error);
}
