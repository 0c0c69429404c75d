#include "browser/cdp.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/text.h"
#include "browser/websocket.h"

/* The error codes of a call that was in order, but came at a bad moment. */
constexpr int SERVER_ERROR = -32000;
constexpr int SESSION_NOT_FOUND = -32001;

struct pending {
    struct cdp_call call;
    struct pending *next;
    struct cdp *cdp;
    int id;
    const char *session;
    cJSON *reply;
};

struct delayed {
    struct delayed *next;
    double due_ms;
    struct buffer message;
};

struct cdp {
    struct delayed *delayed;
    struct transport *transport;
    struct pending *pending;
    int last_id;
    cdp_listener *listener;
    void *listener_context;
    bool log;
};

static void unlink_call(struct pending *call)
{
    for (struct pending **link = &call->cdp->pending; *link; link = &(*link)->next) {
        if (*link == call) {
            *link = call->next;
            return;
        }
    }
}

static void finish(struct pending *call, cJSON *reply, const char *problem)
{
    unlink_call(call);
    call->reply = reply;
    call->call.done = true;
    call->call.done_ms = clock_now_ms();
    call->call.result = json_get(reply, "result");
    call->call.problem = problem;
    int code = json_int(reply, "error.code");
    call->call.is_malformed = code && code != SERVER_ERROR && code != SESSION_NOT_FOUND;
    if (call->call.on_done)
        call->call.on_done(call->call.context, &call->call);
}

/* The browser never answers the calls of a session that ended. */
static void fail_session(struct cdp *cdp, const char *session)
{
    for (struct pending *call = cdp->pending, *next; call; call = next) {
        next = call->next;
        if (text_equal(call->session, session))
            finish(call, nullptr, "its target is gone");
    }
}

static void receive(void *context, char *text, size_t length)
{
    struct cdp *cdp = context;
    if (cdp->log)
        fprintf(stderr, "%.1f < %.600s\n", clock_now_ms(), text);
    cJSON *message = json_parse_message(text, length);
    double id = json_number(message, "id");
    for (struct pending *call = cdp->pending; call; call = call->next) {
        if (call->id == id) {
            finish(call, message, json_string(message, "error.message"));
            return;
        }
    }
    const char *method = json_string(message, "method");
    if (text_equal(method, "Target.detachedFromTarget"))
        fail_session(cdp, json_string(message, "params.sessionId"));
    if (*method && cdp->listener)
        cdp->listener(cdp->listener_context, json_string(message, "sessionId"), method, json_get(message, "params"));
    cJSON_Delete(message);
}

/* Sends the messages that are due by then, and gives the time of the next. */
static double send_due(struct cdp *cdp, double now_ms)
{
    double next_ms = INFINITY;
    for (struct delayed **link = &cdp->delayed, *delayed; (delayed = *link);) {
        if (delayed->due_ms > now_ms) {
            next_ms = fmin(next_ms, delayed->due_ms);
            link = &delayed->next;
            continue;
        }
        if (cdp->log)
            fprintf(stderr, "%.1f > %.600s\n", clock_now_ms(), delayed->message.data);
        cdp->transport->send(cdp->transport, delayed->message.data, delayed->message.length);
        *link = delayed->next;
        buffer_release(&delayed->message);
        free(delayed);
    }
    return next_ms;
}

static void flush(void *cdp)
{
    send_due(cdp, INFINITY);
}

struct cdp *cdp_over(struct arena *arena, struct transport *transport)
{
    struct cdp *cdp = NEW(arena, struct cdp);
    cdp->log = text_equal(getenv("FRAMEGATE_LOG_PROTOCOL"), "1");
    cdp->transport = transport;
    transport->receive = receive;
    transport->context = cdp;
    arena_defer(arena, flush, cdp);
    return cdp;
}

struct cdp *cdp_connect(struct arena *arena, int port, const char *path, double deadline_ms, struct error *error)
{
    struct transport *transport = websocket_connect(arena, port, path, deadline_ms, error);
    return transport ? cdp_over(arena, transport) : nullptr;
}

void cdp_listen(struct cdp *cdp, cdp_listener *listener, void *context)
{
    cdp->listener = listener;
    cdp->listener_context = context;
}

static void forget(void *subject)
{
    struct pending *call = subject;
    if (!call->call.done)
        unlink_call(call);
    cJSON_Delete(call->reply);
}

struct cdp_call *cdp_send_at(struct cdp *cdp, struct arena *arena, double due_ms, const char *session,
                             const char *method, const char *params, va_list arguments)
{
    struct arena *scratch = arena_new();
    struct buffer message = {};
    buffer_printf(&message, "{\"id\":%d,\"method\":\"%s\",", ++cdp->last_id, method);
    if (*session)
        buffer_printf(&message, "\"sessionId\":%s,", json_quote(scratch, session));
    buffer_printf(&message, "\"params\":{%s}}", arena_vprintf(scratch, params, arguments));
    arena_free(scratch);
    struct delayed *delayed = or_out_of_memory(malloc(sizeof *delayed));
    *delayed = (struct delayed){cdp->delayed, due_ms, message};
    cdp->delayed = delayed;
    send_due(cdp, clock_now_ms());

    struct pending *call = NEW(arena, struct pending);
    *call = (struct pending){
        {method, .sent_ms = clock_now_ms()}, cdp->pending, cdp, cdp->last_id, arena_strdup(arena, session)};
    cdp->pending = call;
    arena_defer(arena, forget, call);
    return &call->call;
}

struct cdp_call *cdp_send(struct cdp *cdp, struct arena *arena, const char *session, const char *method,
                          const char *params, ...)
{
    va_list arguments;
    va_start(arguments);
    struct cdp_call *call = cdp_send_at(cdp, arena, 0, session, method, params, arguments);
    va_end(arguments);
    return call;
}

bool cdp_pump(struct cdp *cdp, double wake_ms, double deadline_ms, struct error *error)
{
    wake_ms = fmin(wake_ms, send_due(cdp, clock_now_ms()));
    return clock_within(deadline_ms, error) &&
           (cdp->transport->pump(cdp->transport, clock_slice_ms(fmin(wake_ms, deadline_ms))) ||
            fail(error, ERROR_MACHINE, "the browser process died"));
}

bool cdp_wait(struct cdp *cdp, const struct cdp_call *call, double deadline_ms, struct error *error)
{
    const char *method = call->method;
    while (!call->done)
        if (!cdp_pump(cdp, deadline_ms, deadline_ms, error))
            return error->kind == ERROR_DEADLINE ? fail(error, ERROR_DEADLINE, "the browser did not answer %s", method)
                                                 : false;
    return call->result || fail(error, ERROR_MACHINE, "the browser refused %s: %s", method, call->problem);
}
