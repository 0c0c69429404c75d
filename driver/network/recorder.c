#include "network/recorder.h"

#include <string.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/text.h"
#include "config/har.h"
#include "network/media_type.h"

struct recorder *recorder_new(struct arena *arena, const struct corpus *corpus)
{
    struct recorder *recorder = NEW(arena, struct recorder);
    *recorder = (struct recorder){arena, json_own(arena, cJSON_CreateArray())};
    FOR_EACH (secret, corpus->secrets)
        *PUSH(arena, recorder->secrets) = *secret;
    return recorder;
}

/* A server repeats the request's key in what it sends: a style's tile URLs carry it, for one. */
static void learn_secrets(struct recorder *recorder, struct arena *scratch, const struct request_head *request)
{
    har_learn_from_url(recorder->arena, &recorder->secrets, request->url);
    FOR_EACH (header, request->headers) {
        string_list words = text_split(scratch, header->value, " ;");
        FOR_EACH (word, words)
            har_learn(recorder->arena, &recorder->secrets, header->name,
                      text_equal(header->name, "Cookie") && strchr(*word, '=') ? strchr(*word, '=') + 1 : *word);
    }
}

static cJSON *parse_template(const char *text)
{
    return or_out_of_memory(cJSON_Parse(text));
}

static cJSON *new_message(void)
{
    return parse_template(
        "{\"httpVersion\":\"HTTP/1.1\",\"cookies\":[],\"headers\":[],\"headersSize\":-1,\"bodySize\":-1}");
}

static cJSON *new_request(struct arena *arena, const struct router *router, const struct request_head *request)
{
    cJSON *json = new_message();
    cJSON_AddStringToObject(json, "method", request->method);
    cJSON_AddStringToObject(json, "url", replay_stored_url(&router->replayer, arena, request->url));
    cJSON_AddArrayToObject(json, "queryString");
    if (request->body) {
        cJSON *posted = cJSON_AddObjectToObject(json, "postData");
        cJSON_AddStringToObject(posted, "mimeType", text_or(har_header(&request->headers, "Content-Type"), ""));
        cJSON_AddStringToObject(posted, "text",
                                har_clean_body(arena, &router->site->corpus->secrets, request->url, request->body));
    }
    return json;
}

static cJSON *new_response(const struct response_head *response, const char *type)
{
    cJSON *json = new_message();
    cJSON_AddNumberToObject(json, "status", response->status);
    cJSON_AddStringToObject(json, "statusText", response->status_text);
    cJSON_AddStringToObject(json, "redirectURL", "");
    FOR_EACH (header, response->headers)
        if (har_keeps_header(header->name))
            json_add_pair(json_get(json, "headers"), header->name, header->value);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(json, "content"), "mimeType", type);
    return json;
}

static bool is_from_elsewhere(const struct router *router, struct arena *scratch, const struct request_head *request)
{
    const char *url = replay_stored_url(&router->replayer, scratch, request->url), *kind = request->resource_type;
    if (url == request->url)
        return !router_stands_in(router, scratch, url);
    return (text_equal(kind, "XHR") || text_equal(kind, "Fetch") || text_equal(kind, "Image")) &&
           replay_is_api_path(&router->replayer, scratch, url + strlen(HAR_HOME));
}

struct recorded_response *recorder_begin(struct recorder *recorder, struct arena *arena, const struct router *router,
                                         const struct request_head *request, const struct response_head *response)
{
    const char *type = text_or(har_header(&response->headers, "Content-Type"), "");
    if (!is_from_elsewhere(router, arena, request) || !response->status || text_equal(request->method, "OPTIONS") ||
        media_type_is_stream(arena_strndup(arena, type, strcspn(type, "; "))) ||
        text_matches_any(request->url, &router->settings->background_requests))
        return nullptr;
    learn_secrets(recorder, arena, request);
    cJSON *entry =
        json_own(arena, parse_template("{\"time\":0,\"cache\":{},\"timings\":{\"send\":0,\"wait\":0,\"receive\":0}}"));
    cJSON_AddStringToObject(entry, "startedDateTime", clock_timestamp(arena));
    cJSON_AddItemToObject(entry, "request", new_request(arena, router, request));
    cJSON_AddItemToObject(entry, "response", new_response(response, type));
    return arena_copy(arena, &(struct recorded_response){recorder, entry}, sizeof(struct recorded_response));
}

void recorder_take_body(void *response, const struct bytes *body)
{
    const struct recorded_response *recorded = response;
    int status = json_int(recorded->entry, "response.status");
    if (!body && status / 100 != 3) /* a redirect has no body */
        return;
    struct arena *scratch = arena_new();
    struct bytes bytes = body ? *body : (struct bytes){(unsigned char *)""};
    /* A part of a file must keep its length, so it is never treated as text. */
    bool is_text = status != 206 && bytes.data && text_valid_length((char *)bytes.data, bytes.length) == bytes.length;
    cJSON *entry = cJSON_Duplicate(recorded->entry, true), *content = json_get(entry, "response.content");
    cJSON_AddNumberToObject(content, "size", (double)bytes.length);
    cJSON_AddStringToObject(content, "text",
                            is_text ? arena_strndup(scratch, (char *)bytes.data, bytes.length)
                                    : base64_encode(scratch, bytes.data, bytes.length));
    if (!is_text)
        cJSON_AddStringToObject(content, "encoding", "base64");
    cJSON_AddItemToArray(recorded->recorder->entries, entry);
    arena_free(scratch);
}

/* A script only loses the values known to be secret: the patterns would also match its code. */
static const char *clean_text(struct arena *scratch, const secret_list *secrets, const char *type, const char *text)
{
    cJSON *json = json_own(scratch, json_parse_message(arena_strdup(scratch, text), strlen(text)));
    if (!json)
        return (strstr(type, "script") || strstr(type, "html") ? redact_literals : redact_text)(scratch, secrets, text);
    return redact_json(scratch, secrets, json).count ? json_print(scratch, json) : text;
}

void recorder_finish(struct recorder *recorder)
{
    cJSON *entry = nullptr;
    cJSON_ArrayForEach (entry, recorder->entries) {
        struct arena *scratch = arena_new();
        cJSON *content = json_get(entry, "response.content"),
              *text = cJSON_DetachItemFromObjectCaseSensitive(content, "text");
        /* The body was cleaned in the way that matching will clean it, and can still hold what was learnt since. */
        cJSON *posted = cJSON_DetachItemFromObjectCaseSensitive(json_get(entry, "request"), "postData");
        redact_json(scratch, &recorder->secrets, entry);
        if (posted)
            cJSON_SetValuestring(
                json_get(posted, "text"),
                arena_strdup(scratch, redact_literals(scratch, &recorder->secrets, json_string(posted, "text"))));
        cJSON_AddItemToObject(json_get(entry, "request"), "postData", posted);
        cJSON_AddStringToObject(
            content, "text",
            json_get(content, "encoding")
                ? text->valuestring
                : clean_text(scratch, &recorder->secrets, json_string(content, "mimeType"), text->valuestring));
        cJSON_Delete(text);
        arena_free(scratch);
    }
}
