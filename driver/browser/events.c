#include "browser/events.h"

#include <string.h>

#include "base/digest.h"
#include "base/text.h"
#include "browser/console_text.h"

/* May change the event's kind, and is false if the event is of no interest after all. */
typedef bool decoder(struct arena *arena, const cJSON *params, struct event *event);

static bool decode_script(struct arena *, const cJSON *params, struct event *event)
{
    event->script.context_id = json_int(params, "executionContextId");
    event->script.payload = json_string(params, "payload");
    return true;
}

static bool decode_navigated(struct arena *, const cJSON *params, struct event *event)
{
    event->document.frame = json_string(params, "frame.id");
    event->document.next_loader = json_string(params, "frame.loaderId");
    return true;
}

static bool decode_detached(struct arena *, const cJSON *params, struct event *event)
{
    event->document.frame = json_string(params, "frameId");
    event->document.next_loader = nullptr;
    return text_equal(json_string(params, "reason"), "remove");
}

static bool decode_console(struct arena *arena, const cJSON *params, struct event *event)
{
    const char *type = event->message.type = json_string(params, "type");
    if (!text_equal(type, "error") && !text_equal(type, "assert"))
        return false;
    event->message.text = console_arguments(arena, json_get(params, "args"));
    event->message.source = console_source(arena, params);
    event->message.stack = console_stack(arena, params);
    return true;
}

static bool decode_exception(struct arena *arena, const cJSON *params, struct event *event)
{
    const cJSON *details = json_get(params, "exceptionDetails");
    event->message.text = console_exception(arena, details);
    event->message.source = console_source(arena, details);
    event->message.stack = console_stack(arena, details);
    if (text_equal(event->message.text, "Uncaught null"))
        event->kind = EVENT_NULL_THROWN;
    return true;
}

static bool is_gl_error(const char *text)
{
    static const char *const errors[] = {"INVALID_ENUM", "INVALID_VALUE", "INVALID_OPERATION", "OUT_OF_MEMORY",
                                         "INVALID_FRAMEBUFFER_OPERATION"};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (strstr(text, errors[i]))
            return true;
    return false;
}

static bool decode_log(struct arena *arena, const cJSON *params, struct event *event)
{
    const cJSON *entry = json_get(params, "entry");
    const char *source = json_string(entry, "source"), *text = json_string(entry, "text");
    /* Requests and workers are reported by their own events, which say more. */
    if (text_equal(source, "network") || text_equal(source, "worker") || strstr(text, "blocked by CORS policy"))
        return false;
    static const char bad_font[] = "Failed to decode downloaded font: ";
    if (text_starts_with(text, bad_font)) {
        event->kind = EVENT_FONT_UNUSABLE;
        event->message.source = text + strlen(bad_font);
        return true;
    }
    /* GL errors are logged as warnings, some after the context's address, which changes from load to load. */
    if (text_equal(source, "rendering") && is_gl_error(text)) {
        event->kind = EVENT_GL_ERROR;
        text = text_trim(arena, *text == '[' && strchr(text, ']') ? strchr(text, ']') + 1 : text);
    }
    event->message.text = text;
    event->message.source = console_source(arena, entry);
    event->message.stack = console_stack(arena, entry);
    return event->kind == EVENT_GL_ERROR || text_equal(json_string(entry, "level"), "error");
}

static bool decode_dialog(struct arena *, const cJSON *params, struct event *event)
{
    event->message.type = json_string(params, "type");
    event->message.text = json_string(params, "message");
    return true;
}

static const char *either(const char *text, const char *other)
{
    return *text ? text : other;
}

/* The events of a request have each of their fields under one of two names. */
static bool decode_request(struct arena *, const cJSON *params, struct event *event)
{
    const char *cors = json_string(params, "corsErrorStatus.corsError"),
               *blocked = json_string(params, "blockedReason"),
               *problem = either(json_string(params, "errorText"), json_string(params, "errorMessage"));
    bool is_cancelled = json_true(params, "canceled") || strstr(problem, "closed before the connection is established");
    event->request = (struct request_event){
        .id = json_string(params, "requestId"),
        .url = either(json_string(params, "request.url"), json_string(params, "url")),
        .loader = json_string(params, "loaderId"),
        .frame = json_string(params, "frameId"),
        .resource_type = json_string(params, "type"),
        .media_type = json_string(params, "response.mimeType"),
        .wall_at = json_number(params, "wallTime") * 1000,
        .seconds = json_number(params, "timestamp"),
        .bytes = json_number(params, event->kind == EVENT_RESPONSE_DATA ? "dataLength" : "encodedDataLength"),
        .status = json_int(params, event->kind == EVENT_RESPONSE ? "response.status" : "statusCode"),
        .failure = is_cancelled                 ? FAILURE_CANCELLED
                   : text_equal(blocked, "csp") ? FAILURE_POLICY
                   : *cors                      ? FAILURE_CORS
                   : *blocked                   ? FAILURE_BLOCKED
                                                : FAILURE_NETWORK,
        .problem = either(cors, either(blocked, problem)),
    };
    return true;
}

static bool decode_paused(struct arena *arena, const cJSON *params, struct event *event)
{
    struct paused_event *paused = &event->paused;
    *paused = (struct paused_event){
        json_string(params, "requestId"),
        json_string(params, "networkId"),
        {json_string(params, "request.url"), json_string(params, "request.method"), json_string(params, "resourceType"),
         .body = json_true(params, "request.hasPostData") ? json_string(params, "request.postData") : nullptr},
        {json_int(params, "responseStatusCode"), json_string(params, "responseStatusText")},
    };
    const cJSON *sent = json_get(params, "request.headers"), *received = json_get(params, "responseHeaders"),
                *header = nullptr;
    cJSON_ArrayForEach (header, sent)
        *PUSH(arena, paused->request.headers) = (struct pair){text_or(header->string, ""), json_string(header, "")};
    cJSON_ArrayForEach (header, received)
        *PUSH(arena, paused->response.headers) =
            (struct pair){json_string(header, "name"), json_string(header, "value")};
    if (paused->response.status || json_get(params, "responseErrorReason"))
        event->kind = EVENT_RESPONSE_PAUSED;
    return true;
}

static bool decode_trace(struct arena *, const cJSON *params, struct event *event)
{
    event->trace_events = json_get(params, "value");
    return true;
}

static bool decode_screen(struct arena *arena, const cJSON *params, struct event *event)
{
    event->screen.jpeg = base64_decode(arena, json_string(params, "data"));
    event->screen.at = json_number(params, "metadata.timestamp") * 1000;
    event->screen.id = json_int(params, "sessionId");
    return true;
}

bool event_decode(struct arena *arena, const char *method, const cJSON *params, struct event *event)
{
    static const struct {
        const char *method;
        enum event_kind kind;
        decoder *decode;
    } table[] = {
        {"Runtime.bindingCalled", EVENT_BINDING_CALLED, decode_script},
        {"Runtime.executionContextDestroyed", EVENT_CONTEXT_GONE, decode_script},
        {"Runtime.executionContextsCleared", EVENT_CONTEXT_GONE, decode_script},
        {"Runtime.consoleAPICalled", EVENT_CONSOLE_ERROR, decode_console},
        {"Runtime.exceptionThrown", EVENT_EXCEPTION, decode_exception},
        {"Target.detachedFromTarget", EVENT_TARGET_GONE},
        {"Inspector.targetCrashed", EVENT_TARGET_CRASHED},
        {"Log.entryAdded", EVENT_BROWSER_ERROR, decode_log},
        {"Page.frameNavigated", EVENT_DOCUMENT_GONE, decode_navigated},
        {"Page.frameDetached", EVENT_DOCUMENT_GONE, decode_detached},
        {"Page.javascriptDialogOpening", EVENT_DIALOG, decode_dialog},
        {"Page.screencastFrame", EVENT_SCREEN_FRAME, decode_screen},
        {"Network.requestWillBeSent", EVENT_REQUEST_SENT, decode_request},
        {"Network.responseReceived", EVENT_RESPONSE, decode_request},
        {"Network.responseReceivedExtraInfo", EVENT_RESPONSE_STATUS, decode_request},
        {"Network.dataReceived", EVENT_RESPONSE_DATA, decode_request},
        {"Network.loadingFinished", EVENT_REQUEST_FINISHED, decode_request},
        {"Network.loadingFailed", EVENT_REQUEST_FAILED, decode_request},
        {"Network.webSocketCreated", EVENT_SOCKET_OPENED, decode_request},
        {"Network.webSocketFrameReceived", EVENT_SOCKET_MESSAGE, decode_request},
        {"Network.eventSourceMessageReceived", EVENT_SOCKET_MESSAGE, decode_request},
        {"Network.webSocketFrameError", EVENT_SOCKET_FAILED, decode_request},
        {"Network.webTransportCreated", EVENT_CONNECTION, decode_request},
        {"Fetch.requestPaused", EVENT_REQUEST_PAUSED, decode_paused},
        {"Tracing.dataCollected", EVENT_TRACE_DATA, decode_trace},
        {"Tracing.tracingComplete", EVENT_TRACE_COMPLETE},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (text_equal(method, table[i].method)) {
            event->kind = table[i].kind;
            return !table[i].decode || table[i].decode(arena, params, event);
        }
    }
    return false;
}
