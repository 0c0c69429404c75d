#include "measure/real_time.h"

#include <math.h>

#include "base/clock.h"
#include "base/text.h"
#include "browser/idleness.h"
#include "browser/input.h"

constexpr int POLL_MS = 15;
/* A browser that uses this much CPU time with nothing drawn or loaded, and is still not idle, may never be. */
constexpr int RESTLESS_CPU_MS = 2000;

/* What the probes say is still to come. */
struct outlook {
    bool pending, has_long_timer, was_busy;
    double idle_ms;
};

static bool await_frames(struct pacer *pacer, enum frames_awaited awaited, struct error *error)
{
    struct realms *realms = &pacer->page->realms;
    realms->tab->awaited = "a frame";
    do {
        if (!realms_ask_each(realms, ASK_THOSE_THAT_DRAW, awaited == FRAMES_BEGUN ? "status(true)" : "status(false)",
                             error))
            return false;
    } while (!realms->top || !script_value(realms->top->question));
    return true;
}

static bool ask_outlook(struct realms *realms, const struct rest *rest, struct outlook *outlook, struct error *error)
{
    if (!realms_ask_each(realms, rest->timers ? ASK_ALL : ASK_THOSE_THAT_DRAW,
                         rest->quiet_ms ? "status(false)" : "status(true)", error))
        return false;
    *outlook = (struct outlook){.idle_ms = INFINITY};
    FOR_EACH (realm, realms->all) {
        const struct cdp_call *call = (*realm)->question;
        const cJSON *answer = script_value(call);
        if (!answer || !rest->timers)
            continue;
        outlook->pending |= json_true(answer, "pending");
        outlook->has_long_timer |= json_true(answer, "hasLongTimer");
        /* A late answer means that a script was running, and its result may be on its way to the screen. */
        outlook->was_busy |= call->done_ms - call->sent_ms > rest->quiet_ms / 2;
        outlook->idle_ms = fmin(outlook->idle_ms, json_number(answer, "idleMs"));
    }
    return true;
}

/* A run of frames since the last request. A page that is starved of CPU takes longer to finish what it draws, so that
 * time does not count. */
struct streak {
    double start_ms;
    size_t first_frame, frames_at_proof;
    struct deadline proof;
};

static struct streak begin_streak(const struct pacer *pacer)
{
    const struct page *page = pacer->page;
    bool known = page->log->settings->animated || text_equal(*pacer->animates_from, phases_label(pacer->phases));
    return (struct streak){clock_now_ms(), page->frames.all.count,
                           .proof = known ? deadline_start(nullptr, ANIMATION_WATCH_MS)
                                          : deadline_start(page->options.browser->threads, ANIMATION_PROOF_MS)};
}

static bool animates(struct pacer *pacer, struct streak *streak)
{
    struct page *page = pacer->page;
    size_t count = page->frames.all.count;
    if (count <= streak->first_frame || page->requests.open_count ||
        page->requests.last_activity_ms > streak->start_ms) {
        *streak = begin_streak(pacer);
        return false;
    }
    if (!deadline_has_passed(&streak->proof) || !streak->frames_at_proof)
        streak->frames_at_proof = count;
    if (count == streak->frames_at_proof || count - streak->first_frame < ANIMATION_LEAST_FRAMES ||
        !page_has_frame(page))
        return false;
    if (pacer->phases->all.count && !page->log->sample->animated)
        *pacer->animates_from = phases_label(pacer->phases);
    pacer_note_animation(pacer, streak->first_frame);
    return true;
}

static double last_activity_ms(const struct pacer *pacer)
{
    return pacer->animated ? pacer->page->requests.last_activity_ms : page_last_activity_ms(pacer->page);
}

struct watched_page {
    const struct pacer *pacer;
    double activity_ms;
};

static bool is_active_again(void *subject)
{
    const struct watched_page *watched = subject;
    return last_activity_ms(watched->pacer) > watched->activity_ms;
}

/* Until the browser is idle, or the page draws or loads again. A quiet window alone would end early on a busy machine.
 */
static bool await_idle(struct pacer *pacer, struct error *error)
{
    struct page *page = pacer->page;
    struct idle_wait wait = {RESTLESS_CPU_MS, is_active_again, &(struct watched_page){pacer, last_activity_ms(pacer)}};
    /* A browser that is slowed on purpose burns the CPU time that it takes from the page. One that is profiled or
     * traced wakes for every sample of the stack. */
    bool never_sleeps = page->log->settings->cpu_throttle > 1 || page->options.is_profiled || page->tracer;
    if (pacer->animated || pacer->is_restless || never_sleeps || !page->options.browser->threads)
        return true;
    bool ok = tab_await_idle(page->tab, &wait, error);
    pacer->is_restless = ok && wait.outcome == IDLE_OUT_OF_PATIENCE;
    return ok;
}

/* Returns true without a frame if none seems to be coming; the end of the sample says why. */
static bool await_rest(struct pacer *pacer, struct rest rest, const char *awaited, struct error *error)
{
    struct page *page = pacer->page;
    struct streak streak = begin_streak(pacer);
    double busy_ms = clock_now_ms(), poll_ms = 0;
    while (!(rest.frame_is_enough && page_has_frame(page)) && (pacer->animated || !animates(pacer, &streak))) {
        page->tab->awaited = rest.needs_frame && !page_has_frame(page) ? "a first frame" : awaited;
        double active_ms = fmax(busy_ms, last_activity_ms(pacer));
        double wake_ms = page->requests.open_count ? INFINITY : fmax(active_ms + rest.quiet_ms, poll_ms);
        struct outlook outlook;
        if (clock_now_ms() < wake_ms) {
            if (!tab_pump(page->tab, wake_ms, error))
                return false;
            continue;
        }
        if (!await_idle(pacer, error) || !ask_outlook(&page->realms, &rest, &outlook, error))
            return false;
        if (outlook.was_busy && !pacer->animated)
            busy_ms = clock_now_ms();
        if (busy_ms > active_ms || last_activity_ms(pacer) > active_ms)
            continue;
        double idle_ms = clock_now_ms() - active_ms;
        bool waiting = (outlook.pending || outlook.idle_ms < rest.quiet_ms) && idle_ms < TIMER_PATIENCE_MS;
        if (!waiting && (!rest.needs_frame || page_has_frame(page) ||
                         pacer_gives_up_on_frame(pacer, idle_ms, outlook.has_long_timer)))
            break;
        poll_ms = clock_now_ms() + POLL_MS;
    }
    return true;
}

static bool await_load(struct pacer *pacer, const struct condition *ready, bool needs_frame, struct error *error)
{
    pacer->animated = false;
    struct rest rest = {pacer->page->log->settings->quiet_ms, true, needs_frame, .frame_is_enough = ready != nullptr};
    return (!ready || pacer_await_condition(pacer, ready, error)) &&
           ((ready && !needs_frame) || await_rest(pacer, rest, "the page to go quiet", error));
}

static bool pause_for(struct pacer *pacer, double ms, struct error *error)
{
    return tab_pause(pacer->page->tab, ms, error);
}

static bool await_quiet(struct pacer *pacer, struct error *error)
{
    return await_rest(pacer, (struct rest){pacer->page->log->settings->quiet_ms, .timers = !pacer->animated},
                      "the page to go quiet", error);
}

static bool await_still(struct pacer *pacer, struct error *error)
{
    return await_rest(pacer, (struct rest){}, "the page to be still", error);
}

/* The browser delivers moves and wheel turns with its frames, so waiting for each one paces them like a hand. */
static bool follow_input(struct pacer *pacer, const struct cdp_call *event, enum input_beat beat, struct error *error)
{
    return !event || beat == BEAT_NONE || input_await(pacer->page->tab, event, error);
}

static bool show_until(struct pacer *pacer, struct error *error)
{
    return await_frames(pacer, FRAMES_DRAWN, error);
}

/* What the last requests and the workers bring belongs to the journey. */
static bool await_end(struct pacer *pacer, struct error *error)
{
    if (pacer->works_late)
        return pause_for(pacer, pacer->page->log->settings->quiet_ms, error) && await_still(pacer, error);
    return (pacer->is_restless && !pacer->page->requests.open_count) || await_still(pacer, error);
}

const struct pacer_methods real_time_methods = {await_load,   pause_for,    await_quiet, await_still,
                                                await_frames, follow_input, show_until,  await_end};
