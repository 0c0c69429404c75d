#include "measure/realms.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "capture/scripts.h"

/* How long a worker that may sleep on shared memory is given to answer. */
constexpr int BLOCKED_WORKER_PATIENCE_MS = 500;

struct realm *realms_find(const struct realms *realms, const char *session, int context_id)
{
    FOR_EACH (realm, realms->all)
        if (!(*realm)->gone && (*realm)->session == session && (*realm)->context_id == context_id)
            return *realm;
    return nullptr;
}

void realms_add(struct realms *realms, const char *session, int context_id, const cJSON *hello)
{
    struct realm *realm = *PUSH(realms->arena, realms->all) = NEW(realms->arena, struct realm);
    *realm = (struct realm){session, arena_strdup(realms->arena, json_string(hello, "url")), context_id,
                            realms->all.count, json_true(hello, "window")};
    realms->shares_memory |= json_true(hello, "isolated");
    realm->may_block = !realm->is_window && realms->shares_memory;
    if (!json_true(hello, "top") || session != realms->tab->session)
        return;
    realms->top = realm;
    realms->top_origin_at = json_number(hello, "timeOrigin");
    if (!realms->origin_at)
        realms->origin_at = realms->top_origin_at;
}

void realms_observe(struct realms *realms, const struct event *event)
{
    bool crashed = event->kind == EVENT_TARGET_CRASHED;
    if (!crashed && event->kind != EVENT_TARGET_GONE && event->kind != EVENT_CONTEXT_GONE)
        return;
    int context_id = event->kind == EVENT_CONTEXT_GONE ? event->script.context_id : 0;
    FOR_EACH (entry, realms->all) {
        struct realm *realm = *entry;
        if (realm->gone || realm->session != event->session || (context_id && realm->context_id != context_id))
            continue;
        realm->gone = true;
        if (crashed && realm->is_window && event->session != realms->tab->session)
            sample_log_fault(realms->log, (struct fault_facts){FAULT_FRAME_CRASHED, .source = realm->url});
    }
    if (realms->top && realms->top->gone)
        realms->top = nullptr;
}

void realms_forget(struct realms *realms)
{
    realms->all.count = 0;
    realms->origin_at = 0;
}

double realms_time_of(const struct realms *realms, double at)
{
    return at ? round((at - realms->origin_at) * 10) / 10 : NAN;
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

/* `with` leaves the page's globals alone, and looks for the map only when the script reaches that name. */
static const char *with_map(struct arena *arena, const char *statements)
{
    return script_uses_map(statements) ? arena_printf(arena, "with (" PROBE_HANDLE ".mapScope) { %s\n}", statements)
                                       : statements;
}

const struct cdp_call *realm_run(struct realms *realms, const struct realm *realm, const char *script)
{
    const char *statements = with_map(realms->arena, called_if_function(realms->arena, script));
    return script_start(realms->tab, realm->session, realm->context_id,
                        arena_printf(realms->arena, PROBE_HANDLE ".claimTask(); %s", statements), SCRIPT_VALUE_DROPPED);
}

const struct cdp_call *realm_ask(struct realms *realms, const struct realm *realm, const char *question)
{
    return script_start(realms->tab, realm->session, realm->context_id,
                        arena_printf(realms->arena, PROBE_HANDLE ".%s", question), SCRIPT_VALUE_WANTED);
}

bool realms_await_top(struct realms *realms, struct error *error)
{
    while (!realms->top)
        if (!tab_pump(realms->tab, INFINITY, error))
            return false;
    return true;
}

static bool is_awaited(const struct realm *realm)
{
    const struct cdp_call *call = realm->question;
    return call && !call->done && !realm->gone &&
           !(realm->may_block && !realm->has_canvas && clock_now_ms() > call->sent_ms + BLOCKED_WORKER_PATIENCE_MS);
}

bool realms_have_answered(const struct realms *realms)
{
    FOR_EACH (realm, realms->all)
        if (is_awaited(*realm))
            return false;
    return true;
}

bool realms_await_answers(struct realms *realms, struct error *error)
{
    while (!realms_have_answered(realms))
        if (!tab_pump(realms->tab, INFINITY, error))
            return false;
    return true;
}

static void ask_each(struct realms *realms, enum audience audience, const char *question)
{
    FOR_EACH (entry, realms->all) {
        struct realm *realm = *entry;
        bool asleep = realm->question && !realm->question->done && realm->may_block;
        bool wanted = audience == ASK_ALL || realm->is_window || (audience == ASK_THOSE_THAT_DRAW && realm->draws);
        if (!asleep)
            realm->question = wanted && !realm->gone ? realm_ask(realms, realm, question) : nullptr;
    }
}

bool realms_ask_targets(struct realms *realms, struct arena *arena, target_asker *ask, struct error *error)
{
    string_list asked = {};
    FOR_EACH (entry, realms->all) {
        struct realm *realm = *entry;
        bool is_asked = !realm->gone && !FIND(asked, realm->session);
        realm->question = is_asked ? ask(realms->tab, arena, realm->session) : nullptr;
        if (is_asked)
            *PUSH(arena, asked) = realm->session;
    }
    realms->tab->awaited = "the page and its workers to answer";
    return realms_await_answers(realms, error);
}

bool realms_ask_each(struct realms *realms, enum audience audience, const char *question, struct error *error)
{
    if (!realms_await_top(realms, error))
        return false;
    ask_each(realms, audience, question);
    return realms_await_answers(realms, error);
}

bool realms_ping(struct realms *realms, double patience_ms, bool *all_answer, struct error *error)
{
    ask_each(realms, ASK_ALL, "ping()");
    for (double end_ms = clock_now_ms() + patience_ms;
         !(*all_answer = realms_have_answered(realms)) && clock_now_ms() < end_ms;)
        if (!tab_pump(realms->tab, end_ms, error))
            return false;
    return true;
}

bool realms_now(struct realms *realms, double *now_at, struct error *error)
{
    const struct cdp_call *call = nullptr;
    while (!script_value(call))
        if (!realms_await_top(realms, error) ||
            !tab_await_reply(realms->tab, call = realm_ask(realms, realms->top, "ping()"), error))
            return false;
    *now_at = json_number(script_value(call), "");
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
    return arena_printf(arena, "async () => { %s }",
                        with_map(arena, arena_printf(arena, "return (%s\n)", called_if_function(arena, expression))));
}

const char *condition_describe(struct arena *arena, const struct condition *condition)
{
    if (condition->text)
        return arena_printf(arena, "`%s` with the text \"%s\"", condition->selector, condition->text);
    return arena_printf(arena, "`%s`", text_or(condition->selector, condition->expression));
}
