#include "measure/settle.h"

#include <math.h>

#include "base/clock.h"
#include "base/text.h"
#include "measure/frames.h"
#include "measure/freeze.h"
#include "measure/realms.h"
#include "measure/traffic.h"

constexpr int POLL_MS = 15;
/* Timers that keep coming for this long with nothing drawn or loaded are not part of loading. */
constexpr int TIMER_PATIENCE_MS = 3000;
/* How long a page that does nothing at all is given to draw its first frame; less if it has failed already. */
constexpr int FIRST_FRAME_PATIENCE_MS = 3000;
constexpr int FAILED_FIRST_FRAME_PATIENCE_MS = 300;
/* A page that draws for this long after its last request animates for ever. Once known, it is watched less long. */
constexpr int ANIMATION_PROOF_MS = 4000;
constexpr int ANIMATION_WATCH_MS = 1000;
constexpr int ANIMATION_LEAST_FRAMES = 3;
constexpr int PING_PATIENCE_MS = 1000;

struct wait {
    double quiet_ms;
    bool timers;      /* short timers and the browser's jobs keep the page unsettled */
    bool needs_frame; /* of the present document */
    bool frame_is_enough;
};

/* What the probes say is still to come. */
struct outlook {
    bool pending, has_long_timer, was_busy;
    double idle_ms;
};

bool settle_frames(struct visit *visit, enum frames_awaited awaited, double deadline_ms, double *now_at,
                   struct error *error)
{
    const cJSON *answer = nullptr;
    while (!answer) {
        if (!realms_ask_each(visit, ASK_THOSE_THAT_DRAW, awaited == FRAMES_BEGUN ? "status(true)" : "status(false)",
                             deadline_ms, error) ||
            !clock_within(deadline_ms, error))
            return false;
        answer = visit->top ? realm_answer(visit->top->question) : nullptr;
    }
    if (now_at)
        *now_at = json_number(answer, "now");
    return true;
}

bool settle_condition(struct visit *visit, const struct condition *condition, double deadline_ms, struct error *error)
{
    const char *question = arena_printf(visit->arena, "waitFor(%s)", condition_source(visit->arena, condition));
    if (realms_ask_top(visit, question, deadline_ms, nullptr, error))
        return true;
    const char *what = condition_describe(visit->arena, condition);
    return error->kind == ERROR_SUBJECT ? fail(error, ERROR_SUBJECT, "%s: %s", what, error->message)
                                        : settle_explain(visit, what, error);
}

static bool ask_outlook(struct visit *visit, const struct wait *wait, double deadline_ms, struct outlook *outlook,
                        struct error *error)
{
    if (!realms_ask_each(visit, wait->timers ? ASK_ALL : ASK_THOSE_THAT_DRAW,
                         wait->quiet_ms ? "status(false)" : "status(true)", deadline_ms, error))
        return false;
    *outlook = (struct outlook){.idle_ms = INFINITY};
    FOR_EACH (realm, visit->seen.realms) {
        const struct cdp_call *call = (*realm)->question;
        const cJSON *answer = realm_answer(call);
        if (!answer || !wait->timers)
            continue;
        outlook->pending |= json_true(answer, "pending");
        outlook->has_long_timer |= json_true(answer, "hasLongTimer");
        /* A late answer means that a script was running, and its result may be on its way to the screen. */
        outlook->was_busy |= call->done_ms - call->sent_ms > wait->quiet_ms / 2;
        outlook->idle_ms = fmin(outlook->idle_ms, json_number(answer, "idleMs"));
    }
    return true;
}

static bool has_frame(const struct visit *visit)
{
    return frames_last_at(visit, INFINITY) > visit->top_origin_at;
}

static const char *phase_label(const struct visit *visit)
{
    const struct phase *phase =
        visit->seen.phases.count ? &visit->seen.phases.items[visit->seen.phases.count - 1] : nullptr;
    return !phase ? "setup" : phase->step ? phase->step->label : "load";
}

/* A run of frames since the last request. */
struct streak {
    double start_ms;
    size_t first_frame;
};

static bool animates(struct visit *visit, struct streak *streak)
{
    size_t count = visit->seen.frames.count;
    if (count <= streak->first_frame || visit->seen.open_requests || visit->last_request_ms > streak->start_ms) {
        *streak = (struct streak){clock_now_ms(), count};
        return false;
    }
    struct sampler *sampler = visit->sampler;
    bool known = visit->settings->animated || text_equal(sampler->animates_from, phase_label(visit));
    if (count - streak->first_frame < ANIMATION_LEAST_FRAMES || !has_frame(visit) ||
        visit->last_frame_ms - streak->start_ms < (known ? ANIMATION_WATCH_MS : ANIMATION_PROOF_MS))
        return false;
    visit->seen.animated = true;
    if (visit->seen.phases.count && !visit->sample->animated) {
        sampler->animates_from = phase_label(visit);
        visit->sample->animated = true;
        frames_record_pace(visit, "", visit->seen.frames.items[streak->first_frame].finished_at, INFINITY);
    }
    return true;
}

static double last_activity_ms(const struct visit *visit)
{
    return visit->seen.animated ? visit->last_request_ms : visit_last_activity_ms(visit);
}

static bool gave_up_on_frame(const struct visit *visit, const struct outlook *outlook, double idle_ms)
{
    if (sample_has_faults(visit->sample))
        return idle_ms > FAILED_FIRST_FRAME_PATIENCE_MS;
    return idle_ms > FIRST_FRAME_PATIENCE_MS && !outlook->has_long_timer;
}

/* Returns true without a frame if none seems to be coming; the end of the sample says why. */
static bool await_quiet(struct visit *visit, struct wait wait, double deadline_ms, struct error *error)
{
    struct streak streak = {clock_now_ms(), visit->seen.frames.count};
    double busy_ms = clock_now_ms(), poll_ms = 0;
    while (!(wait.frame_is_enough && has_frame(visit)) && (visit->seen.animated || !animates(visit, &streak))) {
        double active_ms = fmax(busy_ms, last_activity_ms(visit));
        double wake_ms = visit->seen.open_requests ? deadline_ms : fmax(active_ms + wait.quiet_ms, poll_ms);
        struct outlook outlook;
        if (clock_now_ms() < wake_ms || !clock_within(deadline_ms, error)) {
            if (!tab_pump(visit->tab, wake_ms, deadline_ms, error))
                return false;
            continue;
        }
        if (!ask_outlook(visit, &wait, deadline_ms, &outlook, error))
            return false;
        if (outlook.was_busy && !visit->seen.animated)
            busy_ms = clock_now_ms();
        if (busy_ms > active_ms || last_activity_ms(visit) > active_ms)
            continue;
        double idle_ms = clock_now_ms() - active_ms;
        bool waiting = (outlook.pending || outlook.idle_ms < wait.quiet_ms) && idle_ms < TIMER_PATIENCE_MS;
        if (!waiting && (!wait.needs_frame || has_frame(visit) || gave_up_on_frame(visit, &outlook, idle_ms)))
            break;
        poll_ms = clock_now_ms() + POLL_MS;
    }
    return true;
}

bool settle_quiet(struct visit *visit, double deadline_ms, struct error *error)
{
    struct wait wait = {visit->settings->quiet_ms, .timers = !visit->seen.animated};
    return await_quiet(visit, wait, deadline_ms, error) || settle_explain(visit, "the page to go quiet", error);
}

bool settle_still(struct visit *visit, double deadline_ms, struct error *error)
{
    return await_quiet(visit, (struct wait){}, deadline_ms, error) ||
           settle_explain(visit, "the page to be still", error);
}

bool settle_requests(struct visit *visit, double deadline_ms, struct error *error)
{
    return !visit->seen.open_requests || settle_still(visit, deadline_ms, error);
}

bool settle_load(struct visit *visit, const struct condition *ready, bool needs_frame, double deadline_ms,
                 struct error *error)
{
    if (visit->sample->frozen)
        return freeze_advance(visit, ready, visit->settings->freeze->frames, deadline_ms, error);
    visit->seen.animated = false;
    if (ready && !settle_condition(visit, ready, deadline_ms, error))
        return false;
    struct wait wait = {visit->settings->quiet_ms, true, needs_frame, .frame_is_enough = ready != nullptr};
    if ((!ready || settle_frames(visit, FRAMES_BEGUN, deadline_ms, nullptr, error)) &&
        ((ready && !needs_frame) || await_quiet(visit, wait, deadline_ms, error)))
        return true;
    return settle_explain(visit, needs_frame && !has_frame(visit) ? "a first frame" : "the page to go quiet", error);
}

/* A script that does not return blocks its thread, which then answers nothing. */
static void add_stuck_threads(struct visit *visit, struct buffer *causes)
{
    struct error ignored;
    if (!visit->top)
        return;
    (void)realms_ask_each(visit, ASK_ALL, "ping()", clock_now_ms() + PING_PATIENCE_MS, &ignored);
    bool main_is_stuck = false;
    FOR_EACH (entry, visit->seen.realms) {
        const struct realm *realm = *entry;
        if (realm->gone || !realm->question || realm->question->done || realm->may_block ||
            (realm->is_window && main_is_stuck))
            continue;
        main_is_stuck |= realm->is_window;
        visit->damaged = true;
        buffer_join(causes, "; ",
                    arena_printf(visit->arena, "the %s %s is stuck in a script or a GL call, as in an endless loop",
                                 realm->is_window ? "main thread of" : "worker", realm->url));
        cdp_post(visit->tab->cdp, realm->session, "Runtime.terminateExecution", "");
    }
}

bool settle_explain(struct visit *visit, const char *awaited, struct error *error)
{
    if (error->kind != ERROR_DEADLINE)
        return false;
    const char *how = text_equal(error->message, HOPELESS)
                          ? "the page failed and went idle while"
                          : arena_printf(visit->arena, "timed out after %d ms", visit->settings->timeout_ms);
    struct buffer causes = {};
    if (visit->unmet)
        buffer_join(&causes, "; ", visit->unmet);
    const char *requests = traffic_describe_open(visit);
    if (requests)
        buffer_join(&causes, "; ", requests);
    if (clock_now_ms() - visit->last_frame_ms < PING_PATIENCE_MS && !causes.length)
        buffer_puts(&causes, "it was still drawing");
    add_stuck_threads(visit, &causes);
    if (!causes.length)
        buffer_puts(&causes, "a promise or a timer was still pending");
    return fail(error, ERROR_SUBJECT, "%s waiting for %s: %s", how, awaited, buffer_finish(&causes, visit->arena));
}
