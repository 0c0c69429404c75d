#include "network/recorder.h"

#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/text.h"
#include "base/url.h"
#include "config/har.h"
#include "network/media_type.h"
#include "network/response_body.h"

struct recorder *recorder_new(struct arena *arena, const struct corpus *corpus)
{
    struct recorder *recorder = NEW(arena, struct recorder);
    *recorder = (struct recorder){arena, json_own(arena, cJSON_CreateArray())};
    FOR_EACH (secret, corpus->secrets)
        *PUSH(arena, recorder->secrets) = *secret;
    return recorder;
}

typedef void learner(struct arena *arena, secret_list *secrets, const char *name, const char *value);

static void learn_pairs(struct recorder *recorder, struct arena *scratch, string_list pairs, learner *learn)
{
    FOR_EACH (pair, pairs) {
        const char *sign = strchr(*pair, '=');
        const char *value = sign ? url_decode(scratch, sign + 1, strlen(sign + 1)) : nullptr;
        if (value)
            learn(recorder->arena, &recorder->secrets, arena_strndup(scratch, *pair, (size_t)(sign - *pair)), value);
    }
}

/* A server repeats the request's key in what it sends: a style's tile URLs carry it, for one. */
static void learn_secrets(struct recorder *recorder, struct arena *scratch, const struct request_head *request)
{
    learn_pairs(recorder, scratch, url_parameters(scratch, request->url), secrets_learn);
    FOR_EACH (header, request->headers) {
        if (strcasecmp(header->name, "Cookie") == 0)
            learn_pairs(recorder, scratch, text_split(scratch, header->value, "; "), secrets_learn_cookie);
        else
            secrets_learn(recorder->arena, &recorder->secrets, header->name, header->value);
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
        cJSON_AddStringToObject(posted, "text", request->body);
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
    cJSON *entry = cJSON_Duplicate(recorded->entry, true), *content = json_get(entry, "response.content");
    cJSON_AddNumberToObject(content, "size", body ? (double)body->length : 0);
    cJSON_AddStringToObject(content, "text", body ? base64_encode(scratch, body->data, body->length) : "");
    cJSON_AddItemToArray(recorded->recorder->entries, entry);
    arena_free(scratch);
}

static void set_text(cJSON *object, const char *key, const char *text)
{
    or_out_of_memory(cJSON_ReplaceItemInObjectCaseSensitive(object, key, cJSON_CreateString(text)) ? object : nullptr);
}

static void clean_request(struct arena *scratch, const secret_list *secrets, cJSON *request)
{
    set_text(request, "url", redact_as(scratch, REDACT_REQUEST, secrets, nullptr, json_string(request, "url")));
    cJSON *posted = json_get(request, "postData");
    if (posted)
        set_text(posted, "text", har_clean_body(scratch, secrets, json_string(posted, "text")));
}

static void clean_response(struct arena *scratch, const secret_list *secrets, cJSON *response)
{
    cJSON *header = nullptr, *content = json_get(response, "content");
    cJSON_ArrayForEach (header, json_get(response, "headers"))
        set_text(
            header, "value",
            redact_as(scratch, REDACT_RESPONSE, secrets, json_string(header, "name"), json_string(header, "value")));
    struct bytes body = base64_decode(scratch, json_string(content, "text"));
    /* A part of a file must keep its length, so it is never treated as text. */
    if (json_int(response, "status") != 206 && text_valid_length((char *)body.data, body.length) == body.length) {
        set_text(content, "text",
                 response_body_redact(scratch, secrets, json_string(content, "mimeType"),
                                      arena_strndup(scratch, (char *)body.data, body.length)));
        return;
    }
    redact_bytes(secrets, body);
    set_text(content, "text", base64_encode(scratch, body.data, body.length));
    cJSON_AddStringToObject(content, "encoding", "base64");
}

void recorder_finish(struct recorder *recorder)
{
    cJSON *entry = nullptr;
    cJSON_ArrayForEach (entry, recorder->entries) {
        struct arena *scratch = arena_new();
        clean_request(scratch, &recorder->secrets, json_get(entry, "request"));
        clean_response(scratch, &recorder->secrets, json_get(entry, "response"));
        arena_free(scratch);
    }
}
