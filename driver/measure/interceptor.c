#include "measure/interceptor.h"

#include "base/text.h"
#include "browser/interception.h"
#include "config/har.h"

void interceptor_prepare_target(struct interceptor *interceptor, struct tab *tab, const char *session,
                                enum target_kind kind)
{
    struct arena *scratch = arena_new();
    string_list patterns =
        interceptor->holds ? (string_list){&(const char *){"http"}, 1} : router_patterns(&interceptor->router, scratch);
    target_intercept(tab, session, kind, &patterns,
                     interceptor->recorder ? RESPONSES_ALL
                     : interceptor->holds  ? RESPONSES_OF_DOCUMENTS
                                           : RESPONSES_NONE);
    arena_free(scratch);
}

static void report_missing(struct sample_log *log, struct arena *scratch, const struct request_head *request)
{
    const char *range = har_header(&request->headers, "Range");
    const char *detail = range ? arena_printf(scratch, " (%s)", range) : request->body ? " with this body" : "";
    sample_log_fault(log,
                     (struct fault_facts){FAULT_NOT_RECORDED, log->settings->replay->har,
                                          arena_printf(scratch, "%s %s%s", request->method, request->url, detail)});
}

struct request_answer interceptor_decide(struct interceptor *interceptor, struct arena *arena,
                                         const struct paused_event *paused)
{
    struct request_log *requests = interceptor->requests;
    struct request_answer answer = router_answer(&interceptor->router, arena, &paused->request);
    if (answer.is_fault)
        table_set(requests->arena, &requests->intended_failures, arena_strdup(requests->arena, paused->request_id),
                  requests);
    if (answer.is_missing)
        report_missing(requests->log, arena, &paused->request);
    return answer;
}

static struct paused_event copy_of(struct arena *arena, const struct paused_event *paused)
{
    const struct request_head *head = &paused->request;
    struct paused_event copy = {arena_strdup(arena, paused->id),
                                arena_strdup(arena, paused->request_id),
                                {arena_strdup(arena, head->url), arena_strdup(arena, head->method),
                                 arena_strdup(arena, head->resource_type), .body = arena_strdup(arena, head->body)}};
    FOR_EACH (header, head->headers)
        *PUSH(arena, copy.request.headers) =
            (struct pair){arena_strdup(arena, header->name), arena_strdup(arena, header->value)};
    return copy;
}

/* The browser makes these of its own accord, or waits for them before there is a page to take turns with. */
static bool is_the_browsers(const struct interceptor *interceptor, const struct event *event)
{
    const struct request_head *request = &event->paused.request;
    return har_header(&request->headers, "Access-Control-Request-Method") ||
           request_is_for_icon(request->resource_type, request->url) ||
           (text_equal(request->resource_type, "Document") && !*interceptor->top);
}

static void on_request(struct interceptor *interceptor, struct tab *tab, struct arena *scratch,
                       const struct event *event)
{
    if (interceptor->holds && !is_the_browsers(interceptor, event)) {
        *PUSH(interceptor->arena, interceptor->arrivals) =
            (struct paused_request){event->session, copy_of(interceptor->arena, &event->paused)};
        return;
    }
    struct request_answer answer = interceptor_decide(interceptor, scratch, &event->paused);
    paused_answer(tab, event->session, event->paused.id, &answer);
}

void interceptor_observe(struct interceptor *interceptor, struct tab *tab, struct arena *scratch,
                         const struct event *event)
{
    if (event->kind == EVENT_REQUEST_PAUSED) {
        on_request(interceptor, tab, scratch, event);
    } else if (event->kind == EVENT_RESPONSE_PAUSED) {
        const struct paused_event *paused = &event->paused;
        /* No other event tells how a download was answered. */
        if (!*paused->request_id && paused->response.status >= 400 &&
            text_equal(paused->request.resource_type, "Document"))
            sample_log_fault(interceptor->requests->log, (struct fault_facts){FAULT_HTTP_STATUS, paused->request.url,
                                                                              .amount = paused->response.status});
        struct recorded_response *recorded =
            !interceptor->recorder ? nullptr
                                   : recorder_begin(interceptor->recorder, interceptor->arena, &interceptor->router,
                                                    &paused->request, &paused->response);
        paused_release_response(tab, event->session, paused->id, recorded ? recorder_take_body : nullptr, recorded);
    }
}
