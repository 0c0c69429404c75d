#include "measure/interceptor.h"

#include "browser/interception.h"
#include "config/har.h"

void interceptor_prepare_target(struct interceptor *interceptor, struct tab *tab, const char *session)
{
    struct arena *scratch = arena_new();
    string_list patterns = router_patterns(&interceptor->router, scratch);
    target_intercept(tab, session, &patterns, interceptor->recorder != nullptr);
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

static void on_request(struct interceptor *interceptor, struct tab *tab, struct arena *scratch,
                       const struct event *event)
{
    const struct paused_event *paused = &event->paused;
    struct request_log *requests = interceptor->requests;
    struct request_answer answer = router_answer(&interceptor->router, scratch, &paused->request);
    if (answer.is_fault)
        table_set(requests->arena, &requests->intended_failures, arena_strdup(requests->arena, paused->request_id),
                  requests);
    if (answer.is_missing)
        report_missing(requests->log, scratch, &paused->request);
    paused_answer(tab, event->session, paused->id, &answer);
}

void interceptor_observe(struct interceptor *interceptor, struct tab *tab, struct arena *scratch,
                         const struct event *event)
{
    if (event->kind == EVENT_REQUEST_PAUSED) {
        on_request(interceptor, tab, scratch, event);
    } else if (event->kind == EVENT_RESPONSE_PAUSED && interceptor->recorder) {
        const struct paused_event *paused = &event->paused;
        struct recorded_response *recorded = recorder_begin(interceptor->recorder, interceptor->arena,
                                                            &interceptor->router, &paused->request, &paused->response);
        paused_release_response(tab, event->session, paused->id, recorded ? recorder_take_body : nullptr, recorded);
    }
}
