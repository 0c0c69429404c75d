#include "measure/requests.h"

#include <math.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/url.h"
#include "network/media_type.h"

constexpr int MAX_NAMED_REQUESTS = 3;
constexpr int MAX_NAMED_URL_BYTES = 200;

bool requests_check_host(struct request_log *requests, struct arena *scratch, const char *address)
{
    struct url url;
    if (!url_parse(scratch, address, &url) || browser_may_reach(requests->browser, url.host) ||
        router_stands_in(requests->router, scratch, address))
        return false;
    sample_log_fault(requests->log, (struct fault_facts){FAULT_HOST_BLOCKED, url.host, .source = address});
    return true;
}

/* The page no longer waits for the request. */
static void release(struct request_log *requests, struct request *request)
{
    request->ended = true;
    if (!request->open)
        return;
    request->open = false;
    requests->open_count--;
    requests->last_activity_ms = clock_now_ms();
}

static struct request *add(struct request_log *requests, const struct event *event)
{
    struct arena *arena = requests->arena;
    const struct request_event *sent = &event->request;
    struct request *request = *PUSH(arena, requests->all) = NEW(arena, struct request);
    *request = (struct request){arena_strdup(arena, sent->id),
                                arena_strdup(arena, sent->url),
                                event->session,
                                arena_strdup(arena, sent->loader),
                                arena_strdup(arena, sent->frame),
                                sent->wall_at,
                                sent->seconds,
                                .number = requests->all.count};
    table_set(arena, &requests->by_id, request->id, request);
    return request;
}

/* The browser asks for it of its own accord. */
bool request_is_for_icon(const char *resource_type, const char *url)
{
    return text_equal(resource_type, "Other") && text_ends_with(url, "/favicon.ico");
}

static void on_request(struct request_log *requests, struct arena *scratch, const struct event *event)
{
    const char *url = event->request.url, *type = event->request.resource_type;
    if (!url_is_web(url) || text_equal(type, "Preflight") || request_is_for_icon(type, url))
        return;
    struct request *request = table_get(&requests->by_id, event->request.id);
    if (request) {
        request->url = arena_strdup(requests->arena, url); /* it was redirected */
    } else {
        request = add(requests, event);
        request->counted = !text_matches_any(url, &requests->log->settings->background_requests);
        request->open = request->counted && !text_equal(type, "EventSource");
        requests->open_count += request->open;
    }
    request->faulted = requests_check_host(requests, scratch, url);
    if (request->open)
        requests->last_activity_ms = clock_now_ms();
}

static void on_socket(struct request_log *requests, struct arena *scratch, const struct event *event)
{
    struct request *socket = add(requests, event);
    socket->faulted = requests_check_host(requests, scratch, socket->url);
    socket->status = socket->faulted ? 0 : 101;
    socket->start_at = NAN;
    requests->has_stream |= !socket->faulted;
}

/* Each request fails once. */
static void add_fault(struct request_log *requests, struct request *request, struct fault_facts facts)
{
    facts.subject = request->url;
    facts.is_intended = requests->offline || table_get(&requests->intended_failures, request->id) ||
                        router_refuses(requests->router, request->url, request->status);
    if (!request->faulted)
        sample_log_fault(requests->log, facts);
    request->faulted = true;
}

/* An empty answer is how a server says that there is no tile, and how a beacon is answered. */
static void add_unusable(struct request_log *requests, struct request *request, bool has_bytes)
{
    if (request && request->counted && request->status / 100 == 2 && (has_bytes || request->decoded_bytes > 0))
        add_fault(requests, request, (struct fault_facts){FAULT_UNDECODABLE});
}

static void on_status(struct request_log *requests, struct request *request, int status)
{
    request->status = status;
    if (status < 400)
        return;
    add_fault(requests, request, (struct fault_facts){FAULT_HTTP_STATUS, .amount = status});
    release(requests, request); /* a page seldom reads the body of an error */
}

static void on_failure(struct request_log *requests, struct request *request, const struct event *event)
{
    enum request_failure failure = event->request.failure;
    /* The browser's log explains what a policy blocked. */
    if (failure == FAILURE_CANCELLED || failure == FAILURE_POLICY)
        return;
    enum fault_code code = event->kind == EVENT_SOCKET_FAILED ? FAULT_SOCKET_FAILED
                           : failure == FAILURE_CORS          ? FAULT_CORS
                           : failure == FAILURE_BLOCKED       ? FAULT_REQUEST_BLOCKED
                                                              : FAULT_REQUEST_FAILED;
    add_fault(requests, request, (struct fault_facts){code, .detail = event->request.problem});
}

static void on_progress(struct request_log *requests, struct request *request, const struct event *event)
{
    const struct request_event *news = &event->request;
    if (event->kind == EVENT_RESPONSE || (event->kind == EVENT_RESPONSE_STATUS && news->status >= 400))
        on_status(requests, request, news->status);
    if (event->kind == EVENT_RESPONSE && media_type_is_stream(news->media_type))
        request->is_stream = requests->has_stream = true;
    if (event->kind == EVENT_RESPONSE && (text_equal(news->resource_type, "Media") || request->is_stream))
        release(requests, request);
    requests->heard_stream |=
        event->kind == EVENT_SOCKET_MESSAGE || (event->kind == EVENT_RESPONSE_DATA && request->is_stream);
    /* An image of a style sheet has no element to tell of it. This is the usual way in which it is broken. */
    if (event->kind == EVENT_RESPONSE && news->status == 200 && text_equal(news->resource_type, "Image") &&
        text_equal(news->media_type, "text/html"))
        request->is_html_image = true;
    if (event->kind == EVENT_REQUEST_FINISHED && request->is_html_image)
        add_unusable(requests, request, false);
    if (event->kind == EVENT_RESPONSE_DATA)
        request->decoded_bytes += news->bytes;
    if (event->kind == EVENT_REQUEST_FAILED || event->kind == EVENT_SOCKET_FAILED)
        on_failure(requests, request, event);
    if (event->kind == EVENT_REQUEST_FAILED || event->kind == EVENT_REQUEST_FINISHED) {
        request->end_at = request->start_at + (news->seconds - request->start_seconds) * 1000;
        request->bytes = news->bytes;
        release(requests, request);
    }
}

/* No event ends the requests of a worker that is gone or of a document that was replaced. */
static void release_orphans(struct request_log *requests, const struct event *event)
{
    FOR_EACH (entry, requests->all) {
        struct request *request = *entry;
        if (event->kind == EVENT_TARGET_GONE ? request->session == event->session
                                             : text_equal(request->frame, event->document.frame) &&
                                                   !text_equal(request->loader, event->document.next_loader))
            release(requests, request);
    }
}

void requests_observe(struct request_log *requests, struct arena *scratch, const struct event *event)
{
    struct request *request = nullptr;
    if (event->kind == EVENT_REQUEST_SENT)
        on_request(requests, scratch, event);
    else if (event->kind == EVENT_SOCKET_OPENED)
        on_socket(requests, scratch, event);
    else if (event->kind == EVENT_CONNECTION)
        requests_check_host(requests, scratch, event->request.url);
    else if (event->kind == EVENT_TARGET_GONE || event->kind == EVENT_DOCUMENT_GONE)
        release_orphans(requests, event);
    else if (event_is_of_request(event) && (request = table_get(&requests->by_id, event->request.id)))
        on_progress(requests, request, event);
}

void requests_forget(struct request_log *requests)
{
    requests->all.count = requests->open_count = 0;
    requests->by_id = (struct table){};
    requests->has_stream = requests->heard_stream = false;
}

void requests_note_unusable(struct request_log *requests, const char *url, bool has_bytes)
{
    struct request *latest = nullptr;
    FOR_EACH (request, requests->all)
        latest = text_equal((*request)->url, url) ? *request : latest;
    add_unusable(requests, latest, has_bytes);
}

void requests_note_unread(struct request_log *requests, const char *url)
{
    FOR_EACH (request, requests->all)
        if ((*request)->status && text_equal((*request)->url, url))
            release(requests, *request);
}

void requests_worker_failed(struct request_log *requests, const char *url)
{
    FOR_EACH (request, requests->all) {
        if (!text_equal((*request)->url, url))
            continue;
        release(requests, *request);
        if ((*request)->faulted)
            return;
        (*request)->faulted = true;
    }
    sample_log_fault(requests->log, (struct fault_facts){FAULT_WORKER_FAILED, url});
}

const char *requests_describe_open(const struct request_log *requests)
{
    struct arena *arena = requests->arena;
    string_list urls = {};
    size_t count = requests->open_count;
    FOR_EACH (request, requests->all)
        if ((*request)->open && urls.count < MAX_NAMED_REQUESTS)
            *PUSH(arena, urls) = sample_log_clip(requests->log, arena, (*request)->url, MAX_NAMED_URL_BYTES);
    if (!count)
        return nullptr;
    return arena_printf(arena, "the request%s for %s%s never ended (name a poll or a stream in backgroundRequests)",
                        text_plural(count), text_join(arena, &urls, ", "),
                        count > urls.count ? arena_printf(arena, " and %zu more", count - urls.count) : "");
}
