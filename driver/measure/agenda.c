#include "measure/agenda.h"

#include <math.h>

static bool is_silent(const struct realm *realm)
{
    return !realm->gone && realm->agenda && !realm->agenda->done;
}

static const cJSON *answer_of(const struct realm *realm)
{
    return realm->gone ? nullptr : script_value(realm->agenda);
}

static double time_of(const cJSON *answer, const char *key)
{
    return cJSON_IsNumber(json_get(answer, key)) ? json_number(answer, key) : INFINITY;
}

void agenda_ask(struct realms *realms, double now_ms)
{
    FOR_EACH (realm, realms->all)
        if (!(*realm)->gone && !is_silent(*realm))
            (*realm)->agenda = realm_ask(realms, *realm, arena_printf(realms->arena, "agenda(%.17g)", now_ms));
}

bool agenda_is_answered(const struct realms *realms)
{
    FOR_EACH (realm, realms->all)
        if (is_silent(*realm))
            return false;
    return true;
}

struct agenda agenda_sum(const struct realms *realms)
{
    struct agenda sum = {.next_timer_ms = INFINITY, .animation_left_ms = INFINITY, .is_top_blocked = !realms->top};
    FOR_EACH (entry, realms->all) {
        const struct realm *realm = *entry;
        const cJSON *answer = answer_of(realm);
        sum.is_top_blocked |= is_silent(realm) && realm == realms->top;
        sum.is_blocked |= is_silent(realm) && !realm->may_block;
        sum.now_ms = fmax(sum.now_ms, json_number(answer, "now"));
        sum.next_timer_ms = fmin(sum.next_timer_ms, time_of(answer, "nextTimer"));
        sum.animation_left_ms = fmin(sum.animation_left_ms, time_of(answer, "animationEndsIn"));
        sum.progress += json_number(answer, "progress");
        sum.document_changes += json_number(answer, "documentChanges");
        sum.messages_owed += json_number(answer, "messagesOwed");
        sum.has_work |= json_true(answer, "hasWork");
        sum.has_endings |= json_true(answer, "hasEndings");
        sum.wants_frame |= json_true(answer, "wantsFrame");
        sum.needs_layout |= json_true(answer, "needsLayout");
        sum.has_short_timer |= json_true(answer, "pending");
        sum.has_long_timer |= json_true(answer, "hasLongTimer");
        sum.is_loading |= json_true(answer, "isLoading");
        sum.plays_media |= json_true(answer, "playsMedia");
    }
    sum.is_blocked |= sum.is_top_blocked;
    return sum;
}

bool agenda_has_duty(const struct realm *realm, enum duty duty, double by_ms)
{
    const cJSON *answer = answer_of(realm);
    switch (duty) {
    case DUTY_WORK:
        return json_true(answer, "hasWork") || time_of(answer, "nextTimer") <= by_ms;
    case DUTY_END_WORKERS:
        return json_true(answer, "hasEndings");
    case DUTY_FRAME:
        /* A timer that runs just before the frame may ask for it. */
        return answer && (realm->is_window || json_true(answer, "wantsFrame") || json_true(answer, "needsLayout") ||
                          time_of(answer, "nextTimer") <= by_ms);
    }
    unreachable();
}
