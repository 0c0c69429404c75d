#include "measure/load_record.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "browser/script.h"
#include "measure/function_tally.h"
#include "measure/origins.h"

constexpr int MAX_TIMELINE_ENTRIES = 500;
constexpr int MAX_URL_BYTES = 500;

void record_timeline(const struct page *page, struct series *series)
{
    struct arena *arena = page->log->arena;
    const struct realms *realms = &page->realms;
    struct timeline *timeline = series->timeline = NEW(arena, struct timeline);
    timeline->sample = (int)series->samples.count;
    FOR_EACH (entry, page->requests.all) {
        const struct request *request = *entry;
        if (timeline->requests.count < MAX_TIMELINE_ENTRIES && !isnan(request->start_at))
            *PUSH(arena, timeline->requests) =
                (struct request_span){sample_log_clip(page->log, arena, request->url, MAX_URL_BYTES),
                                      realms_time_of(realms, request->start_at),
                                      realms_time_of(realms, request->end_at), request->bytes, request->status};
    }
    frame_list frames = frames_visible(&page->frames);
    FOR_EACH (frame, frames)
        if (timeline->frames.count < MAX_TIMELINE_ENTRIES)
            *PUSH(arena, timeline->frames) = realms_time_of(realms, frame->finished_at);
}

void record_request_names(const struct page *page)
{
    struct sample_log *log = page->log;
    FOR_EACH (request, page->requests.all)
        if ((*request)->counted)
            *PUSH(log->arena, log->sample->requested) =
                sample_log_clip(log, log->arena, (*request)->url, MAX_URL_BYTES);
}

bool record_frame_requests(struct page *page, struct site *site, struct error *error)
{
    page->tab->awaited = "the page and its workers to answer";
    if (!realms_ask_each(&page->realms, ASK_ALL, "frameRequests()", error))
        return false;
    struct function_tally tally = {page->arena};
    struct sample_log passing = *page->log;
    passing.arena = page->arena;
    FOR_EACH (realm, page->realms.all) {
        const cJSON *stacks = script_value((*realm)->question), *text = nullptr;
        cJSON_ArrayForEach (text, stacks) {
            string_list frames = text_split(page->arena, json_string(text, ""), "\n"),
                        stack = origins_of_stack(site, &passing, &frames);
            struct origin origin;
            if (origin_of_user(page->arena, &stack, &origin) ||
                (stack.count && origin_parse(page->arena, stack.items[0], &origin)))
                function_tally_add(&tally, origin, 1);
        }
    }
    page->log->sample->frame_requests = function_tally_busiest(&tally, page->log);
    return true;
}

static void add_resource(const struct page *page, struct sampler *sampler, const char *url, const char *hash,
                         double bytes)
{
    url = sample_log_clip(page->log, page->arena, url, MAX_URL_BYTES);
    if (table_get(&sampler->resources, url))
        return;
    url = arena_strdup(sampler->arena, url);
    table_set(sampler->arena, &sampler->resources, url, url);
    *PUSH(sampler->arena, sampler->series->resources) =
        (struct resource){url, arena_strdup(sampler->arena, hash), bytes};
}

void record_resources(const struct page *page, struct sampler *sampler)
{
    struct site *site = sampler->site;
    served_list log = site->server ? server_take_log(site->server, page->arena) : (served_list){};
    FOR_EACH (served, log)
        add_resource(page, sampler, served->url, site_hash(site, served), (double)served->length);
    const char *own = site->is_ours ? arena_printf(page->arena, "%s/", site->origin) : nullptr;
    FOR_EACH (entry, page->requests.all) {
        const struct request *request = *entry;
        const char *own_path = own && text_starts_with(request->url, own) ? request->url + strlen(own) - 1 : nullptr;
        if (!own_path && (request->status || !request->faulted))
            add_resource(page, sampler, request->url, nullptr, request->decoded_bytes);
        else if (own_path && request->status == 404 && !sampler->series->samples.count)
            *PUSH(sampler->arena, sampler->missing) = arena_strdup(sampler->arena, own_path);
    }
}
