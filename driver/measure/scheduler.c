#include "measure/scheduler.h"

#include <math.h>
#include <sys/param.h>

#include "base/clock.h"
#include "browser/idleness.h"

/* A browser that uses this much CPU time at a stretch, while every script answers, will never be idle. */
constexpr int RESTLESS_CPU_MS = 5000;
constexpr int ANSWER_PATIENCE_MS = 500;
constexpr int MOMENT_MS = 5;
constexpr int MESSAGE_LOOKS = 40;
constexpr int MAX_MESSAGE_LOSSES = 3;
/* Messages that go back and forth for ever take time too. */
constexpr int TURNS_IN_A_FRAME = 200;
/* While each frame draws, the clock takes these steps, in frames of a screen, so that a fade ends in a few. An
 * animation that outlasts the large steps may be counting its frames, and gets small ones again. */
static const int steps_of_motion[] = {1, 1, 4, 20};
constexpr int LARGE_STEPS_FOR_MS = 4000;
/* Frames may take longer than they stand for. A wait gets up to this many further time-outs for that. */
constexpr int CREDITED_TIMEOUTS = 3;
/* So that rounding leaves no timer a hair short of being due. */
constexpr double HAIR_MS = 1e-6;

struct scheduler *scheduler_new(struct realms *realms, const struct frame_log *shown, struct interceptor *interceptor)
{
    const struct settings *settings = realms->log->settings;
    struct scheduler *scheduler = NEW(realms->arena, struct scheduler);
    *scheduler = (struct scheduler){
        realms,
        shown,
        {realms},
        {interceptor, settings->network ? settings->network->latency_ms : 0, settings->freeze != nullptr},
        .whole_frames = settings->freeze != nullptr,
        .limit_ms = INFINITY};
    interceptor->holds = true;
    return scheduler;
}

void scheduler_set_timeout(struct scheduler *scheduler, double timeout_ms)
{
    scheduler->limit_ms = scheduler->now_ms + timeout_ms;
    scheduler->credit_left_ms = CREDITED_TIMEOUTS * timeout_ms;
}

static void begin_motion(struct scheduler *scheduler)
{
    scheduler->moving_frames = 0;
    scheduler->motion_since_ms = scheduler->now_ms;
}

void scheduler_note_input(struct scheduler *scheduler)
{
    begin_motion(scheduler);
    scheduler->frame_ms = scheduler->now_ms;
    scheduler->still_frames = 0;
    scheduler->owes_layout = true;
    scheduler->is_fresh = false;
}

static bool is_restless(const struct scheduler *scheduler)
{
    return scheduler->inexact == INEXACT_NEVER_IDLE || scheduler->inexact == INEXACT_NO_PROC;
}

/* Where idleness cannot be had, a fixed time stands in for it. */
static bool await_patiently(struct tab *tab, const struct idle_wait *wait, double patience_ms, struct error *error)
{
    for (double end_ms = clock_now_ms() + patience_ms;
         clock_now_ms() < end_ms && !(wait->is_over && wait->is_over(wait->context));)
        if (!tab_pump(tab, end_ms, error))
            return false;
    return true;
}

static bool is_answered(void *realms)
{
    return agenda_is_answered(realms);
}

/* Until the browser is idle, or `is_over` (which may be null) says that the wait is. */
static bool await_idle(struct scheduler *scheduler, bool (*is_over)(void *), void *context, struct error *error)
{
    struct realms *realms = scheduler->realms;
    struct idle_wait wait = {RESTLESS_CPU_MS, is_over, context};
    if (!realms->tab->browser->threads)
        scheduler->inexact = INEXACT_NO_PROC;
    while (!is_restless(scheduler)) {
        if (!tab_await_idle(realms->tab, &wait, error))
            return false;
        if (wait.outcome != IDLE_OUT_OF_PATIENCE)
            return true;
        bool all_answer = false;
        if (!realms_ping(realms, ANSWER_PATIENCE_MS, &all_answer, error))
            return false;
        if (all_answer)
            scheduler->inexact = INEXACT_NEVER_IDLE;
    }
    return await_patiently(realms->tab, &wait, is_over ? ANSWER_PATIENCE_MS : MOMENT_MS, error);
}

/* Whether something may reach the page that the driver does not hold back. */
static bool follows_real_time(const struct scheduler *scheduler)
{
    bool is_overdue = false;
    FOR_EACH (request, scheduler->held.overdue)
        is_overdue |= !(*request)->ended;
    return is_overdue || is_restless(scheduler) || scheduler->agenda.plays_media ||
           scheduler->held.interceptor->requests->has_stream;
}

static void note_inexactness(struct scheduler *scheduler)
{
    enum inexactness found = scheduler->held.interceptor->requests->heard_stream ? INEXACT_STREAM
                             : scheduler->agenda.plays_media                     ? INEXACT_VIDEO
                                                                                 : INEXACT_NOT;
    FOR_EACH (request, scheduler->held.overdue)
        found = (*request)->status ? INEXACT_SLOW_RESPONSE : found;
    scheduler->inexact = scheduler->inexact ? scheduler->inexact : found;
}

static void note_changes(struct scheduler *scheduler, const struct agenda *before)
{
    const struct request_log *requests = scheduler->held.interceptor->requests;
    const struct agenda *agenda = &scheduler->agenda;
    bool drew = scheduler->seen_frame_ms != scheduler->shown->last_frame_ms;
    if (drew)
        scheduler->drew_ms = scheduler->now_ms;
    if (scheduler->seen_request_ms != requests->last_activity_ms) {
        scheduler->loaded_ms = scheduler->now_ms;
        begin_motion(scheduler);
    }
    if (agenda->progress != before->progress)
        scheduler->progressed_ms = scheduler->now_ms;
    scheduler->seen_frame_ms = scheduler->shown->last_frame_ms;
    scheduler->seen_request_ms = requests->last_activity_ms;
    scheduler->still_frames = drew ? 0 : scheduler->still_frames + scheduler->ran_frame;
    if (scheduler->ran_frame) {
        scheduler->is_moving = drew || agenda->document_changes != before->document_changes;
        if (scheduler->is_moving || isfinite(agenda->animation_left_ms))
            scheduler->moving_frames++;
        else
            begin_motion(scheduler);
    }
    scheduler->ran_frame = false;
}

/* An idle browser now and then still owes a new worker its first messages, so these are counted and waited for. One
 * that never comes, as to a worker that failed, is given up after a while. */
static bool take_agenda(struct scheduler *scheduler, struct error *error)
{
    struct realms *realms = scheduler->realms;
    for (int looks = 1;; looks++) {
        if (!await_idle(scheduler, nullptr, nullptr, error))
            return false;
        agenda_ask(realms, scheduler->now_ms);
        if (!await_idle(scheduler, is_answered, realms, error))
            return false;
        scheduler->agenda = agenda_sum(realms);
        held_take_arrivals(&scheduler->held, realms->tab, fmax(scheduler->now_ms, scheduler->agenda.now_ms),
                           scheduler->frames);
        double owed = scheduler->agenda.messages_owed;
        if (held_has(&scheduler->held, HELD_FOR_A_WORKER) || scheduler->losses >= MAX_MESSAGE_LOSSES)
            return true;
        if (owed <= scheduler->messages_lost || looks == MESSAGE_LOOKS) {
            scheduler->losses += owed > scheduler->messages_lost;
            scheduler->messages_lost = owed;
            return true;
        }
        if (!tab_pump_for(realms->tab, MOMENT_MS, error))
            return false;
    }
}

bool scheduler_look(struct scheduler *scheduler, struct error *error)
{
    if (scheduler->is_fresh)
        return true;
    struct agenda before = scheduler->agenda;
    if (!held_await_flight(&scheduler->held, scheduler->realms->tab, error) || !take_agenda(scheduler, error))
        return false;
    if (scheduler->agenda.now_ms > scheduler->now_ms + HAIR_MS) {
        scheduler->waited_ms += scheduler->agenda.now_ms - scheduler->now_ms;
        scheduler->now_ms = scheduler->agenda.now_ms;
    }
    note_changes(scheduler, &before);
    note_inexactness(scheduler);
    scheduler->is_fresh = true;
    return true;
}

enum audience_part : int { EVERY_REALM, TOP_ONLY, ALL_BUT_TOP };

static void start_duty(struct scheduler *scheduler, enum duty duty, enum audience_part part)
{
    static const char *const calls[] = {
        [DUTY_WORK] = "work", [DUTY_END_WORKERS] = "endWorkers", [DUTY_FRAME] = "frame"};
    struct realms *realms = scheduler->realms;
    const char *call = arena_printf(realms->arena, "%s(%.17g)", calls[duty], scheduler->now_ms);
    FOR_EACH (entry, realms->all) {
        struct realm *realm = *entry;
        bool is_asked = (part == EVERY_REALM || (part == TOP_ONLY) == (realm == realms->top)) &&
                        agenda_has_duty(realm, duty, scheduler->now_ms);
        realm->question = is_asked ? realm_ask(realms, realm, call) : nullptr;
    }
    scheduler->is_fresh = false;
}

static bool is_done(void *realms)
{
    return realms_have_answered(realms);
}

static bool work(struct scheduler *scheduler, struct error *error)
{
    scheduler->timeless_turns++;
    start_duty(scheduler, DUTY_WORK, EVERY_REALM);
    return await_idle(scheduler, is_done, scheduler->realms, error);
}

static bool end_workers(struct scheduler *scheduler, struct error *error)
{
    const char *awaited = scheduler->realms->tab->awaited;
    if (!script_work_update(&scheduler->script_work, true, error))
        return false;
    scheduler->realms->tab->awaited = awaited;
    start_duty(scheduler, DUTY_END_WORKERS, EVERY_REALM);
    return await_idle(scheduler, is_done, scheduler->realms, error);
}

static bool move_clock(struct scheduler *scheduler, double to_ms, struct error *error)
{
    double step_ms = to_ms - scheduler->now_ms;
    scheduler->is_fresh = false;
    if (step_ms <= 0)
        return true;
    scheduler->now_ms = to_ms;
    scheduler->timeless_turns = 0;
    return scheduler->whole_frames || !follows_real_time(scheduler) ||
           tab_pump_for(scheduler->realms->tab, step_ms, error);
}

/* The browser runs a frame on a timer of its own, so it is idle on the way there, and only the answer tells. */
static bool run_frame_at(struct scheduler *scheduler, double time_ms, struct error *error)
{
    struct realms *realms = scheduler->realms;
    double start_ms = clock_now_ms();
    if (!move_clock(scheduler, time_ms, error) || !work(scheduler, error))
        return false;
    for (enum audience_part part = TOP_ONLY; part <= ALL_BUT_TOP; part++) {
        start_duty(scheduler, DUTY_FRAME, part);
        if (!realms_await_answers(realms, error))
            return false;
    }
    scheduler->frames++;
    scheduler->frame_ms = scheduler->now_ms;
    scheduler->ran_frame = true;
    scheduler->owes_layout = false;
    scheduler->timeless_turns = 0;
    double credit_ms = fmax(0, fmin(scheduler->credit_left_ms, clock_now_ms() - start_ms - FRAME_MS));
    scheduler->credit_left_ms -= credit_ms;
    tab_extend_timeout(realms->tab, credit_ms);
    return true;
}

/* A browser runs no frame while it waits for a style sheet, or for a script in the document's head. */
static bool can_run_frame(const struct scheduler *scheduler)
{
    const struct held_requests *held = &scheduler->held;
    return !scheduler->agenda.is_top_blocked && !(scheduler->agenda.is_loading && held->queue.count) &&
           !held_has(held, HELD_FOR_RENDERING);
}

bool scheduler_run_frame(struct scheduler *scheduler, struct error *error)
{
    while (!can_run_frame(scheduler))
        if (!scheduler_act(scheduler, INFINITY, error) || !scheduler_look(scheduler, error))
            return false;
    return run_frame_at(scheduler, scheduler->now_ms + FRAME_MS, error);
}

static bool has_due_work(const struct scheduler *scheduler)
{
    return scheduler->agenda.has_work && scheduler->timeless_turns < TURNS_IN_A_FRAME;
}

/* In real time a frame nearly always comes between a request and its response, and pages rely on that. */
static bool has_due_response(const struct scheduler *scheduler)
{
    const struct held_request *next = held_next(&scheduler->held);
    const struct agenda *agenda = &scheduler->agenda;
    return next && next->due_ms <= scheduler->now_ms &&
           (scheduler->whole_frames || next->frames_before < scheduler->frames || !can_run_frame(scheduler) ||
            !(agenda->wants_frame || agenda->needs_layout));
}

static bool needs_layout(const struct scheduler *scheduler)
{
    return scheduler->owes_layout || scheduler->agenda.needs_layout;
}

bool scheduler_has_chores(const struct scheduler *scheduler, bool with_layout)
{
    const struct agenda *agenda = &scheduler->agenda;
    return agenda->has_endings || agenda->is_blocked || has_due_work(scheduler) || has_due_response(scheduler) ||
           (with_layout && needs_layout(scheduler));
}

/* INFINITY if none is wanted. */
static double next_frame_ms(const struct scheduler *scheduler, double horizon_ms)
{
    const struct agenda *agenda = &scheduler->agenda;
    if (!can_run_frame(scheduler) || !(agenda->wants_frame || needs_layout(scheduler) || agenda->has_work))
        return INFINITY;
    size_t place = MIN((size_t)scheduler->moving_frames, COUNT_OF(steps_of_motion) - 1);
    bool is_large = agenda->wants_frame && !scheduler->small_steps && !follows_real_time(scheduler) &&
                    scheduler->frame_ms < scheduler->motion_since_ms + LARGE_STEPS_FOR_MS;
    double soonest_ms = fmax(scheduler->now_ms, scheduler->frame_ms + FRAME_MS);
    return fmax(soonest_ms, fmin(horizon_ms, scheduler->frame_ms + FRAME_MS * (is_large ? steps_of_motion[place] : 1)));
}

bool scheduler_wait(struct scheduler *scheduler, struct error *error)
{
    scheduler->is_fresh = false;
    return tab_pump_for(scheduler->realms->tab, MOMENT_MS, error);
}

static bool let_time_pass(struct scheduler *scheduler, double horizon_ms, struct error *error)
{
    const struct held_request *response = held_next(&scheduler->held);
    double frame_ms = next_frame_ms(scheduler, horizon_ms), next_ms = INFINITY;
    if (scheduler->whole_frames)
        frame_ms = can_run_frame(scheduler) ? scheduler->now_ms + FRAME_MS : INFINITY;
    else if (!scheduler->agenda.has_work)
        next_ms = fmin(scheduler->agenda.next_timer_ms + HAIR_MS, horizon_ms);
    if (response && response->due_ms > scheduler->now_ms)
        next_ms = fmin(next_ms, response->due_ms);
    if (follows_real_time(scheduler) && !scheduler->whole_frames)
        next_ms = fmin(next_ms, scheduler->now_ms + FRAME_MS);
    if (next_ms <= scheduler->now_ms && needs_layout(scheduler))
        next_ms = INFINITY;
    if (fmin(frame_ms, next_ms) > scheduler->limit_ms || next_ms <= scheduler->now_ms)
        return scheduler_wait(scheduler, error);
    if (frame_ms <= next_ms)
        return run_frame_at(scheduler, frame_ms, error);
    return move_clock(scheduler, next_ms, error) && work(scheduler, error);
}

bool scheduler_act(struct scheduler *scheduler, double horizon_ms, struct error *error)
{
    if (scheduler->agenda.has_endings)
        return end_workers(scheduler, error);
    if (has_due_work(scheduler))
        return work(scheduler, error);
    if (has_due_response(scheduler)) {
        held_release_next(&scheduler->held, scheduler->realms->tab);
        scheduler->owes_layout = true;
        scheduler->is_fresh = false;
        return true;
    }
    /* What blocks a script is then none of ours, and takes real time. */
    if (scheduler->agenda.is_blocked && !scheduler->held.queue.count)
        return scheduler_wait(scheduler, error);
    return let_time_pass(scheduler, horizon_ms, error);
}

bool scheduler_run_due(struct scheduler *scheduler, struct error *error)
{
    while (scheduler_look(scheduler, error)) {
        if (!scheduler->agenda.has_endings && !has_due_work(scheduler))
            return true;
        if (!scheduler_act(scheduler, scheduler->now_ms, error))
            break;
    }
    return false;
}

static bool is_call_done(void *call)
{
    return ((const struct cdp_call *)call)->done;
}

bool scheduler_await_answer(struct scheduler *scheduler, const struct cdp_call *call, struct error *error)
{
    return await_idle(scheduler, is_call_done, (void *)call, error);
}

bool scheduler_serve(struct scheduler *scheduler, const struct cdp_call *call, struct error *error)
{
    scheduler->is_fresh = false;
    return scheduler_await_answer(scheduler, call, error) && (call->done || scheduler_look(scheduler, error)) &&
           (call->done || scheduler_act(scheduler, INFINITY, error));
}

void scheduler_end_stall(struct scheduler *scheduler)
{
    struct tab *tab = scheduler->realms->tab;
    held_take_arrivals(&scheduler->held, tab, scheduler->now_ms, scheduler->frames);
    held_release_next(&scheduler->held, tab);
}
