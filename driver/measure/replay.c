#include "measure/replay.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/digest.h"
#include "base/text.h"
#include "base/url.h"
#include "config/har.h"
#include "network/range.h"

/* The browser tries each pattern on each request, so past this many the whole origin is paused instead. */
constexpr int MAX_PATH_PATTERNS = 50;

static const struct har *archive_of(const struct visit *visit)
{
    return visit->settings->replay ? visit->settings->replay->archive : nullptr;
}

bool replay_is_api_path(const struct visit *visit, struct arena *scratch, const char *path)
{
    FOR_EACH (prefix, visit->settings->replay->same_origin)
        if (text_starts_with(path, *prefix))
            return true;
    return site_lacks_file(scratch, visit->sampler->site, path);
}

string_list replay_patterns(struct visit *visit, struct arena *arena)
{
    const struct har *har = archive_of(visit);
    string_list patterns = {};
    if (!har)
        return patterns;
    FOR_EACH (path, har->home_paths)
        if (patterns.count <= MAX_PATH_PATTERNS && replay_is_api_path(visit, arena, *path))
            *PUSH(arena, patterns) = arena_printf(arena, "%s%s", visit->origin, *path);
    if (patterns.count > MAX_PATH_PATTERNS) {
        patterns.count = 0;
        *PUSH(arena, patterns) = arena_printf(arena, "%s/", visit->origin);
    }
    FOR_EACH (prefix, visit->settings->replay->same_origin)
        *PUSH(arena, patterns) = arena_printf(arena, "%s%s", visit->origin, *prefix);
    FOR_EACH (origin, har->origins)
        if (!text_equal(*origin, visit->origin))
            *PUSH(arena, patterns) = arena_printf(arena, "%s/", *origin);
    return patterns;
}

bool replay_covers(struct visit *visit, struct arena *scratch, const char *address)
{
    struct url url;
    return archive_of(visit) && url_parse(scratch, address, &url) && !text_equal(url.origin, visit->origin) &&
           FIND(archive_of(visit)->origins, url.origin);
}

/* Answers from a whole response, or from a recorded part that holds the range. */
static bool answer_range(const struct paused *paused, const struct har_response *response, const char *range_header)
{
    struct arena *scratch = paused->scratch;
    const char *recorded = text_or(har_header(&response->headers, "Content-Range"), "");
    uint64_t first = strtoull(recorded + strcspn(recorded, "0123456789"), nullptr, 10),
             size = strlen(response->base64) / 4 * 3;
    if (response->status == 206)
        size = strchr(recorded, '/') ? strtoull(strchr(recorded, '/') + 1, nullptr, 10) : 0;
    else
        size -= text_ends_with(response->base64, "=") + text_ends_with(response->base64, "==");
    struct range range = range_parse(range_header, size);
    if (range.kind != RANGE_PART || range.offset < first)
        return false;
    /* Four characters hold three bytes, so only those around the range are decoded. */
    uint64_t start = range.offset - first, from = start / 3 * 4, available = strlen(response->base64);
    if (from >= available)
        return false;
    struct bytes part =
        base64_decode(scratch, arena_strndup(scratch, response->base64 + from,
                                             strnlen(response->base64 + from, (start % 3 + range.length + 2) / 3 * 4)));
    if (part.length < start % 3 + range.length)
        return false;
    pair_list headers = {};
    FOR_EACH (header, response->headers)
        if (strcasecmp(header->name, "Content-Range") != 0)
            *PUSH(scratch, headers) = *header;
    *PUSH(scratch, headers) = (struct pair){"Content-Range", range_describe(scratch, range, size)};
    paused_fulfil(paused, 206, &headers, base64_encode(scratch, part.data + start % 3, range.length));
    return true;
}

/* Equal requests get the recorded responses in their order, and then the last again. */
static bool answer(const struct paused *paused, const char *key, const har_response_list *responses)
{
    struct visit *visit = paused->visit;
    const char *range = paused_header(paused, "Range");
    FOR_EACH (response, *responses)
        if (range && (response->status == 200 || response->status == 206) && answer_range(paused, response, range))
            return true;
    const struct har_response *previous = table_get(&visit->replayed, key), *chosen = nullptr;
    FOR_EACH (response, *responses)
        if (response->status != 206 && (!chosen || (previous && chosen <= previous)))
            chosen = response;
    if (!chosen)
        return false;
    table_set(visit->arena, &visit->replayed, arena_strdup(visit->arena, key), chosen);
    paused_fulfil(paused, chosen->status, &chosen->headers, chosen->base64);
    return true;
}

bool replay_answer(const struct paused *paused)
{
    struct visit *visit = paused->visit;
    const struct har *har = archive_of(visit);
    const char *url = paused_har_url(paused);
    bool is_own = url != paused->url;
    if (!har || (is_own ? text_equal(json_string(paused->params, "resourceType"), "Document") ||
                              !replay_is_api_path(visit, paused->scratch, url + strlen(HAR_HOME))
                        : !replay_covers(visit, paused->scratch, url)))
        return false;
    const char *key = har_key(paused->scratch, visit->sampler->site->corpus, visit->settings->replay, paused->method,
                              url, json_string(paused->params, "request.postData"));
    const har_response_list *responses = table_get(&har->responses, key);
    if (!responses || !answer(paused, key, responses)) {
        const char *range = paused_header(paused, "Range");
        visit_fault(visit, FAULT_NETWORK, nullptr, "%s has no response for %s %s%s: record it again",
                    visit->settings->replay->har, paused->method, paused->url,
                    range                                              ? arena_printf(paused->scratch, " (%s)", range)
                    : json_true(paused->params, "request.hasPostData") ? " with this body"
                                                                       : "");
        paused_fail(paused, "Aborted");
    }
    return true;
}
