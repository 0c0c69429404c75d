#include "measure/realms.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "capture/scripts.h"
#include "measure/frames.h"
#include "measure/traffic.h"

constexpr int MAX_STAGES = 200;
constexpr int MAX_STAGE_NAME_BYTES = 100;
/* How long a worker that may sleep on shared memory is given to answer. */
constexpr int BLOCKED_WORKER_PATIENCE_MS = 500;
/* How long a page that has failed and is doing nothing is given to meet a condition all the same. */
constexpr int FAILED_PAGE_PATIENCE_MS = 1500;

static struct realm *find_realm(struct visit *visit, const char *session, int context_id)
{
    FOR_EACH (realm, visit->seen.realms)
        if (!(*realm)->gone && (*realm)->session == session && (*realm)->context_id == context_id)
            return *realm;
    return nullptr;
}

static void on_hello(struct visit *visit, const char *session, int context_id, const cJSON *message)
{
    struct realm *realm = *PUSH(visit->arena, visit->seen.realms) = NEW(visit->arena, struct realm);
    *realm = (struct realm){
        session,
        arena_strdup(visit->arena, json_string(message, "url")),
        context_id,
        .is_window = json_true(message, "window"),
    };
    visit->shares_memory |= json_true(message, "isolated");
    realm->may_block = !realm->is_window && visit->shares_memory;
    visit->last_request_ms = clock_now_ms();
    if (!json_true(message, "top") || session != visit->tab->session)
        return;
    visit->top = realm;
    visit->top_origin_at = json_number(message, "timeOrigin");
    if (!visit->seen.origin_at)
        visit->seen.origin_at = visit->top_origin_at;
}

static void on_measures(struct visit *visit, struct arena *scratch, const cJSON *entries)
{
    const cJSON *entry = nullptr;
    cJSON_ArrayForEach (entry, entries) {
        const char *measure = sampler_tidy(scratch, visit->sampler, json_string(entry, "name"));
        const char *name = arena_printf(scratch, "stages.%sMs", redact_clip(scratch, measure, MAX_STAGE_NAME_BYTES));
        if (visit->seen.stages.count < MAX_STAGES || FIND(visit->seen.stages, name))
            metric_add(visit->arena, &visit->seen.stages, name, json_number(entry, "duration"));
    }
}

static void on_input(struct visit *visit, const cJSON *message)
{
    visit->input_at = json_number(message, "at");
    visit->input_target = arena_strdup(visit->arena, json_string(message, "target"));
}

static void on_message(struct visit *visit, struct arena *scratch, struct realm *realm, const cJSON *message)
{
    const char *type = json_string(message, "type");
    if (text_equal(type, "frame") || text_equal(type, "counts") || text_equal(type, "placeholders"))
        frames_observe(visit, realm, message);
    else if (text_equal(type, "error"))
        visit_fault(visit, FAULT_PAGE, realm->url, "%s", json_string(message, "message"));
    else if (text_equal(type, "asked"))
        *(json_true(message, "webgpu") ? &visit->asked_for_webgpu : &visit->asked_for_webgl) = true;
    else if (text_equal(type, "workerFailed"))
        traffic_worker_failed(visit, json_string(message, "source"));
    else if (text_equal(type, "connection"))
        traffic_check_host(visit, scratch, json_string(message, "url"));
    else if (text_equal(type, "measures"))
        on_measures(visit, scratch, json_get(message, "entries"));
    else if (text_equal(type, "unmet"))
        visit->unmet =
            redact_clip(visit->arena, sampler_tidy(scratch, visit->sampler, json_string(message, "problem")), 500);
    else if (text_equal(type, "input") && !visit->input_at &&
             text_equal(json_string(message, "kind"), visit->awaited_input))
        on_input(visit, message);
}

static void on_binding(struct visit *visit, struct arena *scratch, const char *session, const cJSON *params)
{
    char *payload = arena_strdup(scratch, json_string(params, "payload"));
    const cJSON *message = json_own(scratch, json_parse_message(payload, strlen(payload)));
    int context_id = json_int(params, "executionContextId");
    struct realm *realm = find_realm(visit, session, context_id);
    if (realm)
        on_message(visit, scratch, realm, message);
    else if (text_equal(json_string(message, "type"), "hello"))
        on_hello(visit, session, context_id, message);
}

/* One context, or with 0 all of the session's. */
static void forget_realms(struct visit *visit, const char *session, int context_id)
{
    FOR_EACH (realm, visit->seen.realms)
        if ((*realm)->session == session && (!context_id || (*realm)->context_id == context_id))
            (*realm)->gone = true;
    if (visit->top && visit->top->gone)
        visit->top = nullptr;
}

void realms_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                    const cJSON *params)
{
    if (text_equal(method, "Runtime.bindingCalled")) {
        on_binding(visit, scratch, session, params);
    } else if (text_equal(method, "Runtime.executionContextDestroyed")) {
        forget_realms(visit, session, json_int(params, "executionContextId"));
    } else if (text_equal(method, "Runtime.executionContextsCleared") ||
               text_equal(method, "Target.detachedFromTarget")) {
        forget_realms(visit, session, 0);
    } else if (text_equal(method, "Inspector.targetCrashed")) {
        FOR_EACH (realm, visit->seen.realms)
            if ((*realm)->session == session && (*realm)->is_window && !(*realm)->gone &&
                session != visit->tab->session)
                visit_fault(visit, FAULT_PAGE, (*realm)->url, "the renderer process of a frame crashed");
        forget_realms(visit, session, 0);
    }
}

static const struct cdp_call *evaluate(struct visit *visit, struct realm *realm, const char *source, bool by_value)
{
    return cdp_send(visit->tab->cdp, visit->arena, realm->session, "Runtime.evaluate",
                    "\"objectGroup\":\"" REALM_OBJECT_GROUP
                    "\",\"contextId\":%d,\"awaitPromise\":true,\"returnByValue\":%s,\"expression\":%s",
                    realm->context_id, by_value ? "true" : "false", json_quote(visit->arena, source));
}

/* Playwright's users write `() => ...`, which as an expression would always be truthy and do nothing. */
static const char *called_if_function(struct arena *arena, const char *source)
{
    const char *start =
        text_replace(arena, text_trim(arena, arena_strndup(arena, source, strnlen(source, 40))), " ", "");
    start += text_starts_with(start, "async") ? strlen("async") : 0;
    bool is_function = text_starts_with(start, "()=>") || text_starts_with(start, "function()");
    return is_function ? arena_printf(arena, "(%s\n)()", source) : source;
}

const struct cdp_call *realm_run(struct visit *visit, struct realm *realm, const char *script)
{
    return evaluate(visit, realm, called_if_function(visit->arena, script), false);
}

const struct cdp_call *realm_ask(struct visit *visit, struct realm *realm, const char *question)
{
    return evaluate(visit, realm, arena_printf(visit->arena, PROBE_HANDLE ".%s", question), true);
}

const cJSON *realm_answer(const struct cdp_call *call)
{
    return call ? json_get(call->result, "result.value") : nullptr;
}

const char *realm_exception(struct visit *visit, const struct cdp_call *call)
{
    const cJSON *details = json_get(call->result, "exceptionDetails");
    if (!details)
        return nullptr;
    const char *text = json_string(details, "exception.description");
    return *text ? arena_strndup(visit->arena, text, strcspn(text, "\n"))
                 : json_print(visit->arena, json_get(details, "exception.value"));
}

bool realms_await_top(struct visit *visit, double deadline_ms, struct error *error)
{
    while (!visit->top)
        if (!tab_pump(visit->tab, deadline_ms, deadline_ms, error))
            return false;
    return true;
}

static bool await_unless_hopeless(struct visit *visit, const struct cdp_call *call, double deadline_ms,
                                  struct error *error)
{
    while (!call->done) {
        double idle_ms = clock_now_ms() - fmax(visit_last_activity_ms(visit), call->sent_ms);
        if (visit->unmet && sample_has_faults(visit->sample) && !visit->seen.open_requests &&
            idle_ms > FAILED_PAGE_PATIENCE_MS)
            return fail(error, ERROR_DEADLINE, HOPELESS);
        if (!tab_pump(visit->tab, deadline_ms, deadline_ms, error))
            return false;
    }
    return true;
}

bool realms_await_answer(struct visit *visit, const struct cdp_call *call, const char *question, double deadline_ms,
                         const cJSON **answer, struct error *error)
{
    while (await_unless_hopeless(visit, call, deadline_ms, error)) {
        const char *exception = realm_exception(visit, call);
        if (exception)
            return fail(error, ERROR_SUBJECT, "%s%s", exception,
                        text_starts_with(exception, "SyntaxError")
                            ? " (a string is a JavaScript expression; a selector is written {\"selector\": ...})"
                            : "");
        if (call->result) {
            if (answer)
                *answer = realm_answer(call);
            return true;
        }
        if (!tab_pump(visit->tab, clock_now_ms() + 1, deadline_ms, error) ||
            !realms_await_top(visit, deadline_ms, error))
            return false;
        call = realm_ask(visit, visit->top, question);
    }
    return false;
}

bool realms_ask_top(struct visit *visit, const char *question, double deadline_ms, const cJSON **answer,
                    struct error *error)
{
    visit->unmet = nullptr;
    return realms_await_top(visit, deadline_ms, error) &&
           realms_await_answer(visit, realm_ask(visit, visit->top, question), question, deadline_ms, answer, error);
}

static bool is_awaited(const struct realm *realm)
{
    const struct cdp_call *call = realm->question;
    return call && !call->done && !realm->gone &&
           !(realm->may_block && !realm->canvases.count && clock_now_ms() > call->sent_ms + BLOCKED_WORKER_PATIENCE_MS);
}

bool realms_ask_each(struct visit *visit, enum audience audience, const char *question, double deadline_ms,
                     struct error *error)
{
    if (!realms_await_top(visit, deadline_ms, error))
        return false;
    FOR_EACH (entry, visit->seen.realms) {
        struct realm *realm = *entry;
        bool draws = realm->canvases.count || realm->work[WORK_CALLS];
        bool asleep = realm->question && !realm->question->done && realm->may_block;
        bool wanted = audience == ASK_ALL || realm->is_window || (audience == ASK_THOSE_THAT_DRAW && draws);
        if (!asleep)
            realm->question = wanted && !realm->gone ? realm_ask(visit, realm, question) : nullptr;
    }
    /* The list may grow, and so move, during a wait. */
    for (size_t i = 0; i < visit->seen.realms.count; i++)
        while (is_awaited(visit->seen.realms.items[i]))
            if (!tab_pump(visit->tab, deadline_ms, deadline_ms, error))
                return false;
    return true;
}

const char *condition_source(struct arena *arena, const struct condition *condition)
{
    if (condition->selector)
        return arena_printf(arena, "() => " PROBE_HANDLE ".element(%s, %s)", json_quote(arena, condition->selector),
                            json_quote(arena, condition->text));
    char *expression = text_trim(arena, condition->expression);
    if (text_ends_with(expression, ";"))
        expression[strlen(expression) - 1] = '\0';
    return arena_printf(arena, "async () => (%s\n)", called_if_function(arena, expression));
}

const char *condition_describe(struct arena *arena, const struct condition *condition)
{
    if (condition->text)
        return arena_printf(arena, "`%s` with the text \"%s\"", condition->selector, condition->text);
    return arena_printf(arena, "`%s`", text_or(condition->selector, condition->expression));
}
