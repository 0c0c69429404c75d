#include "network/replay.h"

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

static const struct har *archive_of(const struct replayer *replayer)
{
    return replayer->replay ? replayer->replay->archive : nullptr;
}

bool replay_is_api_path(const struct replayer *replayer, struct arena *scratch, const char *path)
{
    FOR_EACH (prefix, replayer->replay->same_origin)
        if (text_starts_with(path, *prefix))
            return true;
    return site_lacks_file(scratch, replayer->site, path);
}

string_list replay_patterns(const struct replayer *replayer, struct arena *arena)
{
    const struct har *har = archive_of(replayer);
    string_list patterns = {};
    if (!har)
        return patterns;
    FOR_EACH (path, har->home_paths)
        if (patterns.count <= MAX_PATH_PATTERNS && replay_is_api_path(replayer, arena, *path))
            *PUSH(arena, patterns) = arena_printf(arena, "%s%s", replayer->origin, *path);
    if (patterns.count > MAX_PATH_PATTERNS) {
        patterns.count = 0;
        *PUSH(arena, patterns) = arena_printf(arena, "%s/", replayer->origin);
    }
    FOR_EACH (prefix, replayer->replay->same_origin)
        *PUSH(arena, patterns) = arena_printf(arena, "%s%s", replayer->origin, *prefix);
    FOR_EACH (origin, har->origins)
        if (!text_equal(*origin, replayer->origin))
            *PUSH(arena, patterns) = arena_printf(arena, "%s/", *origin);
    return patterns;
}

bool replay_covers(const struct replayer *replayer, struct arena *scratch, const char *address)
{
    struct url url;
    return archive_of(replayer) && url_parse(scratch, address, &url) && !text_equal(url.origin, replayer->origin) &&
           FIND(archive_of(replayer)->origins, url.origin);
}

/* Answers from a whole response, or from a recorded part that holds the range. */
static bool answer_range(struct arena *scratch, const struct har_response *response, const char *range_header,
                         struct request_answer *answer)
{
    const char *recorded = text_or(har_header(&response->headers, "Content-Range"), "");
    uint64_t first = strtoull(recorded + strcspn(recorded, "0123456789"), nullptr, 10),
             size = base64_decoded_length(response->base64);
    if (response->status == 206)
        size = strchr(recorded, '/') ? strtoull(strchr(recorded, '/') + 1, nullptr, 10) : 0;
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
        if (strcasecmp(header->name, "Content-Range") != 0 && strcasecmp(header->name, "Content-Length") != 0)
            *PUSH(scratch, headers) = *header;
    *PUSH(scratch, headers) = (struct pair){"Content-Range", range_describe(scratch, range, size)};
    if (har_header(&response->headers, "Content-Length"))
        *PUSH(scratch, headers) = (struct pair){"Content-Length", arena_printf(scratch, "%zu", (size_t)range.length)};
    *answer = (struct request_answer){ANSWER_FULFIL, answer->delay_ms, headers, .status = 206,
                                      base64_encode(scratch, part.data + start % 3, range.length)};
    return true;
}

/* Equal requests get the recorded responses in their order, and then the last again. */
static bool choose_response(struct replayer *replayer, struct arena *arena, const char *range,
                            const har_response_list *responses, struct request_answer *answer)
{
    if (!responses->count)
        return false;
    FOR_EACH (response, *responses)
        if (range && ((*response)->status == 200 || (*response)->status == 206) &&
            answer_range(arena, *response, range, answer))
            return true;
    const char *key = responses->items[0]->request.key;
    const struct har_response *previous = table_get(&replayer->latest, key), *chosen = nullptr;
    FOR_EACH (response, *responses)
        if ((*response)->status != 206 && (!chosen || (previous && chosen <= previous)))
            chosen = *response;
    if (!chosen)
        return false;
    table_set(replayer->arena, &replayer->latest, key, chosen);
    *answer = (struct request_answer){ANSWER_FULFIL, answer->delay_ms, chosen->headers, .status = chosen->status,
                                      chosen->base64};
    return true;
}

const char *replay_stored_url(const struct replayer *replayer, struct arena *arena, const char *url)
{
    size_t length = strlen(replayer->origin);
    bool own = strncmp(url, replayer->origin, length) == 0 && url[length] == '/';
    return own ? arena_printf(arena, HAR_HOME "%s", url + length) : url;
}

void replay_answer(struct replayer *replayer, struct arena *arena, const struct request_head *request,
                   struct request_answer *answer)
{
    const char *url = replay_stored_url(replayer, arena, request->url);
    bool is_own = url != request->url;
    if (!archive_of(replayer) || (is_own ? text_equal(request->resource_type, "Document") ||
                                               !replay_is_api_path(replayer, arena, url + strlen(HAR_HOME))
                                         : !replay_covers(replayer, arena, url)))
        return;
    struct har_request asked = har_request_of(arena, replayer->site->corpus, replayer->replay, request->method, url,
                                              text_or(request->body, ""));
    har_response_list responses = har_find(arena, archive_of(replayer), replayer->replay->scenario, &asked);
    if (!choose_response(replayer, arena, har_header(&request->headers, "Range"), &responses, answer))
        *answer = (struct request_answer){ANSWER_ABORT, answer->delay_ms, .is_missing = true};
}
