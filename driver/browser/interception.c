#include "browser/interception.h"

#include <string.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/text.h"

void target_intercept(struct tab *tab, const char *session, enum target_kind kind, const string_list *patterns,
                      enum paused_responses responses)
{
    struct arena *scratch = arena_new();
    struct buffer list = {};
    FOR_EACH (pattern, *patterns) {
        const char *escaped = arena_printf(scratch, "%s*", text_replace(scratch, *pattern, "?", "\\?"));
        buffer_join(&list, ",", arena_printf(scratch, "{\"urlPattern\":%s}", json_quote(scratch, escaped)));
    }
    if (responses)
        buffer_join(&list, ",",
                    responses == RESPONSES_ALL ? "{\"requestStage\":\"Response\"}"
                                               : "{\"requestStage\":\"Response\",\"resourceType\":\"Document\"}");
    const char *text = buffer_finish(&list, scratch);
    /* A shared worker takes this call. A dedicated one refuses it, and its requests pause in its page's session. */
    if (*text && kind == TARGET_WORKER)
        (void)cdp_send(tab->cdp, tab->arena, session, "Fetch.enable", "\"patterns\":[%s]", text);
    else if (*text)
        tab_post(tab, session, "Fetch.enable", "\"patterns\":[%s]", text);
    arena_free(scratch);
}

/* The page may have cancelled the request in the meantime, and the browser then no longer knows its id. */
static void on_answered(void *subject, const struct cdp_call *call)
{
    struct tab *tab = subject;
    if (call->is_malformed && !strstr(call->problem, "InterceptionId") && !tab->refused)
        tab->refused = call;
}

[[gnu::format(printf, 5, 6)]] static void answer_after(struct tab *tab, double delay_ms, const char *session,
                                                       const char *method, const char *params, ...)
{
    va_list arguments;
    va_start(arguments);
    struct cdp_call *call =
        cdp_send_at(tab->cdp, tab->arena, clock_now_ms() + delay_ms, session, method, params, arguments);
    va_end(arguments);
    call->on_done = on_answered;
    call->context = tab;
}

void paused_answer(struct tab *tab, const char *session, const char *id, const struct request_answer *answer)
{
    struct arena *scratch = arena_new();
    struct buffer list = {};
    FOR_EACH (header, answer->headers)
        buffer_join(&list, ",",
                    arena_printf(scratch, "{\"name\":%s,\"value\":%s}", json_quote(scratch, header->name),
                                 json_quote(scratch, header->value)));
    const char *headers = buffer_finish(&list, scratch),
               *request = arena_printf(scratch, "\"requestId\":%s", json_quote(scratch, id));
    if (answer->kind == ANSWER_GO_ON)
        answer_after(tab, answer->delay_ms, session, "Fetch.continueRequest", "%s%s%s", request,
                     *headers ? arena_printf(scratch, ",\"headers\":[%s]", headers) : "",
                     answer->url ? arena_printf(scratch, ",\"url\":%s", json_quote(scratch, answer->url)) : "");
    else if (answer->kind == ANSWER_FULFIL)
        answer_after(tab, answer->delay_ms, session, "Fetch.fulfillRequest",
                     "%s,\"responseCode\":%d,\"responsePhrase\":\"Replayed\",\"responseHeaders\":[%s],\"body\":%s",
                     request, answer->status, headers, json_quote(scratch, answer->base64));
    else
        answer_after(tab, answer->delay_ms, session, "Fetch.failRequest", "%s,\"errorReason\":\"%s\"", request,
                     answer->kind == ANSWER_RESET ? "ConnectionReset" : "Aborted");
    arena_free(scratch);
}

struct awaited_body {
    struct tab *tab;
    const char *session, *id;
    body_taker *take;
    void *context;
};

static void on_body(void *subject, const struct cdp_call *call)
{
    const struct awaited_body *awaited = subject;
    struct arena *scratch = arena_new();
    const char *text = json_string(call->result, "body");
    struct bytes body = json_true(call->result, "base64Encoded") ? base64_decode(scratch, text)
                                                                 : (struct bytes){(unsigned char *)text, strlen(text)};
    awaited->take(awaited->context, call->result ? &body : nullptr);
    paused_answer(awaited->tab, awaited->session, awaited->id, &(struct request_answer){ANSWER_GO_ON});
    arena_free(scratch);
}

void paused_release_response(struct tab *tab, const char *session, const char *id, body_taker *take, void *context)
{
    if (!take) {
        paused_answer(tab, session, id, &(struct request_answer){ANSWER_GO_ON});
        return;
    }
    struct awaited_body awaited = {tab, session, arena_strdup(tab->arena, id), take, context};
    struct cdp_call *call = cdp_send(tab->cdp, tab->arena, session, "Fetch.getResponseBody", "\"requestId\":%s",
                                     json_quote(tab->arena, id));
    call->on_done = on_body;
    call->context = arena_copy(tab->arena, &awaited, sizeof awaited);
}
