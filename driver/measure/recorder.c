#include "measure/recorder.h"

#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/text.h"
#include "config/har.h"
#include "measure/replay.h"
#include "measure/traffic.h"

struct awaited_body {
    struct cdp *cdp;
    const char *session, *id;
    struct recorder *recorder;
    cJSON *entry;
};

struct recorder *recorder_new(struct arena *arena, const struct corpus *corpus)
{
    struct recorder *recorder = NEW(arena, struct recorder);
    *recorder = (struct recorder){arena, json_own(arena, cJSON_CreateArray())};
    FOR_EACH (secret, corpus->secrets)
        *PUSH(arena, recorder->secrets) = *secret;
    return recorder;
}

/* A server repeats the request's key in what it sends: a style's tile URLs carry it, for one. */
static void learn_secrets(struct recorder *recorder, const struct paused *paused)
{
    har_learn_from_url(recorder->arena, &recorder->secrets, paused->url);
    const cJSON *headers = json_get(paused->params, "request.headers"), *header = nullptr;
    cJSON_ArrayForEach (header, headers) {
        string_list words = text_split(paused->scratch, json_string(header, ""), " ;");
        FOR_EACH (word, words)
            har_learn(recorder->arena, &recorder->secrets, header->string,
                      text_equal(header->string, "Cookie") && strchr(*word, '=') ? strchr(*word, '=') + 1 : *word);
    }
}

static cJSON *parse_template(const char *text)
{
    return or_out_of_memory(cJSON_Parse(text));
}

static cJSON *new_entry(const struct paused *paused)
{
    cJSON *entry = parse_template("{\"time\":0,\"cache\":{},\"timings\":{\"send\":0,\"wait\":0,\"receive\":0}}");
    static const char common[] =
        "{\"httpVersion\":\"HTTP/1.1\",\"cookies\":[],\"headers\":[],\"headersSize\":-1,\"bodySize\":-1}";
    cJSON *request = parse_template(common), *response = parse_template(common);
    cJSON_AddStringToObject(entry, "startedDateTime", clock_timestamp(paused->scratch));
    cJSON_AddItemToObject(entry, "request", request);
    cJSON_AddItemToObject(entry, "response", response);
    cJSON_AddStringToObject(request, "method", paused->method);
    cJSON_AddStringToObject(request, "url", paused_har_url(paused));
    cJSON_AddArrayToObject(request, "queryString");
    if (json_true(paused->params, "request.hasPostData")) {
        cJSON *posted = cJSON_AddObjectToObject(request, "postData");
        cJSON_AddStringToObject(posted, "mimeType", text_or(paused_header(paused, "Content-Type"), ""));
        cJSON_AddStringToObject(posted, "text",
                                har_clean_body(paused->scratch, &paused->visit->sampler->site->corpus->secrets,
                                               paused->url, json_string(paused->params, "request.postData")));
    }
    cJSON_AddNumberToObject(response, "status", json_number(paused->params, "responseStatusCode"));
    cJSON_AddStringToObject(response, "statusText", json_string(paused->params, "responseStatusText"));
    cJSON_AddStringToObject(response, "redirectURL", "");
    const cJSON *headers = json_get(paused->params, "responseHeaders"), *header = nullptr;
    const char *type = "";
    cJSON_ArrayForEach (header, headers) {
        if (har_keeps_header(json_string(header, "name")))
            cJSON_AddItemToArray(json_get(response, "headers"), cJSON_Duplicate(header, true));
        type = strcasecmp(json_string(header, "name"), "Content-Type") ? type : json_string(header, "value");
    }
    cJSON_AddStringToObject(cJSON_AddObjectToObject(response, "content"), "mimeType", type);
    return entry;
}

static void on_body(void *subject, const struct cdp_call *call)
{
    struct awaited_body *awaited = subject;
    struct arena *scratch = arena_new();
    const char *body = json_string(call->result, "body");
    bool encoded = json_true(call->result, "base64Encoded");
    struct bytes bytes = encoded ? base64_decode(scratch, body) : (struct bytes){(unsigned char *)body, strlen(body)};
    int status = json_int(awaited->entry, "response.status");
    /* A part of a file must keep its length, so it is never treated as text. */
    bool is_text = status != 206 && bytes.data && text_valid_length((char *)bytes.data, bytes.length) == bytes.length;
    cJSON *content = json_get(awaited->entry, "response.content");
    cJSON_AddNumberToObject(content, "size", (double)bytes.length);
    cJSON_AddStringToObject(content, "text",
                            is_text ? arena_strndup(scratch, (char *)bytes.data, bytes.length)
                                    : base64_encode(scratch, bytes.data, bytes.length));
    if (!is_text)
        cJSON_AddStringToObject(content, "encoding", "base64");
    if (call->result || status / 100 == 3) /* a redirect has no body */
        cJSON_AddItemToArray(awaited->recorder->entries, cJSON_Duplicate(awaited->entry, true));
    cdp_post(awaited->cdp, awaited->session, "Fetch.continueRequest", "\"requestId\":%s", awaited->id);
    arena_free(scratch);
}

void recorder_take(const struct paused *paused)
{
    struct visit *visit = paused->visit;
    struct recorder *recorder = visit->sampler->recorder;
    struct cdp *cdp = visit->tab->cdp;
    cJSON *entry = json_own(visit->arena, new_entry(paused));
    const char *url = paused_har_url(paused), *kind = json_string(paused->params, "resourceType"),
               *type = json_string(entry, "response.content.mimeType");
    bool wanted = url == paused->url
                      ? !intercept_answers(visit, paused->scratch, url)
                      : (text_equal(kind, "XHR") || text_equal(kind, "Fetch") || text_equal(kind, "Image")) &&
                            replay_is_api_path(visit, paused->scratch, url + strlen(HAR_HOME));
    if (!wanted || !json_get(paused->params, "responseStatusCode") || text_equal(paused->method, "OPTIONS") ||
        traffic_is_stream_type(arena_strndup(paused->scratch, type, strcspn(type, "; "))) ||
        text_matches_any(paused->url, &visit->settings->background_requests)) {
        cdp_post(cdp, paused->session, "Fetch.continueRequest", "\"requestId\":%s", paused->id);
        return;
    }
    learn_secrets(recorder, paused);
    struct awaited_body awaited = {cdp, paused->session, arena_strdup(visit->arena, paused->id), recorder, entry};
    struct cdp_call *call =
        cdp_send(cdp, visit->arena, paused->session, "Fetch.getResponseBody", "\"requestId\":%s", paused->id);
    call->on_done = on_body;
    call->context = arena_copy(visit->arena, &awaited, sizeof awaited);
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
