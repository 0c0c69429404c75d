#include "measure/traffic.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/url.h"
#include "measure/intercept.h"

constexpr int MAX_NAMED_REQUESTS = 3;

bool traffic_check_host(struct visit *visit, struct arena *scratch, const char *address)
{
    struct url url;
    if (!url_parse(scratch, address, &url) || browser_may_reach(&visit->sampler->launcher->options, url.host) ||
        intercept_answers(visit, scratch, address))
        return false;
    visit_fault(visit, FAULT_NETWORK, address,
                "blocked a request to %s: add it to the corpus's allowHosts if it is meant", url.host);
    return true;
}

/* The page no longer waits for the request. */
static void release(struct visit *visit, struct request *request)
{
    if (!request->open)
        return;
    request->open = false;
    visit->seen.open_requests--;
    visit->last_request_ms = clock_now_ms();
}

static void on_request(struct visit *visit, struct arena *scratch, const char *session, const cJSON *params)
{
    const char *url = json_string(params, "request.url"), *type = json_string(params, "type");
    /* The browser asks for the icon of its own accord. */
    if (!url_is_web(url) || text_equal(type, "Preflight") ||
        (text_equal(type, "Other") && text_ends_with(url, "/favicon.ico")))
        return;
    struct arena *arena = visit->arena;
    const char *id = json_string(params, "requestId");
    struct request *request = table_get(&visit->seen.request_by_id, id);
    if (!request) {
        bool background = text_matches_any(url, &visit->settings->background_requests);
        request = *PUSH(arena, visit->seen.requests) = NEW(arena, struct request);
        *request = (struct request){
            .id = arena_strdup(arena, id),
            .session = session,
            .loader = arena_strdup(arena, json_string(params, "loaderId")),
            .frame = arena_strdup(arena, json_string(params, "frameId")),
            .start_at = json_number(params, "wallTime") * 1000,
            .start_seconds = json_number(params, "timestamp"),
            .open = !background && !text_equal(type, "EventSource"),
            .counted = !background,
        };
        table_set(arena, &visit->seen.request_by_id, request->id, request);
        visit->seen.open_requests += request->open;
    }
    request->url = arena_strdup(arena, url);
    request->faulted = traffic_check_host(visit, scratch, url);
    if (request->open)
        visit->last_request_ms = clock_now_ms();
}

bool traffic_is_stream_type(const char *type)
{
    static const char *const types[] = {
        "text/event-stream",       "application/x-ndjson",     "application/ndjson",
        "application/stream+json", "application/json-seq",     "multipart/x-mixed-replace",
        "application/grpc-web",    "application/connect+json", nullptr};
    return text_index(types, type) >= 0;
}

/* A failure that the scenario asked for is recorded, and does not fail it. */
static enum fault_kind kind_of_failure(const struct visit *visit, const struct request *request)
{
    bool intended =
        visit->offline || table_get(&visit->intended_failures, request->id) || intercept_intended(visit, request->url);
    return intended ? FAULT_ALLOWED : FAULT_NETWORK;
}

static void on_status(struct visit *visit, struct request *request, int status)
{
    request->status = status;
    if (status < 400)
        return;
    if (!request->faulted)
        visit_fault(visit, kind_of_failure(visit, request), nullptr, "HTTP %d for %s", status, request->url);
    request->faulted = true;
    release(visit, request); /* a page seldom reads the body of an error */
}

static void on_failure(struct visit *visit, struct request *request, const cJSON *params)
{
    const char *cors = json_string(params, "corsErrorStatus.corsError"),
               *blocked = json_string(params, "blockedReason");
    /* The browser's log explains what a policy blocked. */
    if (request->faulted || json_true(params, "canceled") || text_equal(blocked, "csp"))
        return;
    request->faulted = true;
    visit_fault(visit, kind_of_failure(visit, request), nullptr, "%s%s for %s",
                *cors      ? "CORS error "
                : *blocked ? "blocked: "
                           : "",
                *cors      ? cors
                : *blocked ? blocked
                           : json_string(params, "errorText"),
                request->url);
}

static void on_end(struct visit *visit, struct request *request, const cJSON *params)
{
    request->end_at = request->start_at + (json_number(params, "timestamp") - request->start_seconds) * 1000;
    request->bytes = json_number(params, "encodedDataLength");
    release(visit, request);
}

static void on_socket(struct visit *visit, struct arena *scratch, const cJSON *params)
{
    struct request *socket = NEW(visit->arena, struct request);
    socket->url = arena_strdup(visit->arena, json_string(params, "url"));
    socket->faulted = traffic_check_host(visit, scratch, socket->url);
    socket->status = socket->faulted ? 0 : 101;
    socket->start_at = NAN;
    *PUSH(visit->arena, visit->seen.requests) = socket;
    table_set(visit->arena, &visit->seen.request_by_id,
              socket->id = arena_strdup(visit->arena, json_string(params, "requestId")), socket);
}

static void on_socket_error(struct visit *visit, struct request *socket, const char *message)
{
    if (!socket->faulted && !strstr(message, "closed before the connection is established"))
        visit_fault(visit, kind_of_failure(visit, socket), nullptr, "websocket %s: %s", socket->url, message);
    socket->faulted = true;
}

/* No event ends the requests of a worker that is gone or of a document that was replaced. */
static void release_orphans(struct visit *visit, const char *session, const char *frame, const char *new_loader)
{
    FOR_EACH (entry, visit->seen.requests) {
        struct request *request = *entry;
        bool in_frame = frame && text_equal(request->frame, frame) && !text_equal(request->loader, new_loader);
        if (in_frame || (!frame && request->session == session))
            release(visit, request);
    }
}

static void observe_request(struct visit *visit, struct request *request, const char *event, const cJSON *params)
{
    if (text_equal(event, "responseReceived")) {
        on_status(visit, request, json_int(params, "response.status"));
        if (text_equal(json_string(params, "type"), "Media") ||
            traffic_is_stream_type(json_string(params, "response.mimeType")))
            release(visit, request);
    } else if (text_equal(event, "responseReceivedExtraInfo") && json_number(params, "statusCode") >= 400) {
        on_status(visit, request, json_int(params, "statusCode"));
    } else if (text_equal(event, "dataReceived")) {
        request->decoded_bytes += json_number(params, "dataLength");
    } else if (text_equal(event, "loadingFinished")) {
        on_end(visit, request, params);
    } else if (text_equal(event, "loadingFailed")) {
        on_failure(visit, request, params);
        on_end(visit, request, params);
    } else if (text_equal(event, "webSocketFrameError")) {
        on_socket_error(visit, request, json_string(params, "errorMessage"));
    }
}

void traffic_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                     const cJSON *params)
{
    struct request *request = nullptr;
    if (text_equal(method, "Network.requestWillBeSent"))
        on_request(visit, scratch, session, params);
    else if (text_equal(method, "Network.webSocketCreated"))
        on_socket(visit, scratch, params);
    else if (text_equal(method, "Network.webTransportCreated"))
        traffic_check_host(visit, scratch, json_string(params, "url"));
    else if (text_equal(method, "Target.detachedFromTarget"))
        release_orphans(visit, session, nullptr, nullptr);
    else if (text_equal(method, "Page.frameNavigated"))
        release_orphans(visit, session, json_string(params, "frame.id"), json_string(params, "frame.loaderId"));
    else if (text_equal(method, "Page.frameDetached") && text_equal(json_string(params, "reason"), "remove"))
        release_orphans(visit, session, json_string(params, "frameId"), nullptr);
    else if (text_starts_with(method, "Network.") &&
             (request = table_get(&visit->seen.request_by_id, json_string(params, "requestId"))))
        observe_request(visit, request, method + strlen("Network."), params);
}

void traffic_worker_failed(struct visit *visit, const char *url)
{
    FOR_EACH (request, visit->seen.requests) {
        if (!text_equal((*request)->url, url))
            continue;
        release(visit, *request);
        if ((*request)->faulted)
            return;
        (*request)->faulted = true;
    }
    visit_fault(visit, FAULT_PAGE, nullptr, "the worker %s, or a module that it imports, could not be loaded", url);
}

const char *traffic_describe_open(struct visit *visit)
{
    string_list urls = {};
    size_t count = visit->seen.open_requests;
    FOR_EACH (request, visit->seen.requests)
        if ((*request)->open && urls.count < MAX_NAMED_REQUESTS)
            *PUSH(visit->arena, urls) =
                redact_clip(visit->arena, sampler_tidy(visit->arena, visit->sampler, (*request)->url), 200);
    if (!count)
        return nullptr;
    return arena_printf(visit->arena,
                        "the request%s for %s%s never ended (name a poll or a stream in backgroundRequests)",
                        text_plural(count), text_join(visit->arena, &urls, ", "),
                        count > urls.count ? arena_printf(visit->arena, " and %zu more", count - urls.count) : "");
}
