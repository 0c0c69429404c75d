#include "measure/real_time.h"

#include <math.h>

#include "base/clock.h"
#include "base/text.h"
#include "measure/questions.h"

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

bool real_time_await_frames(struct realms *realms, enum frames_awaited awaited, double *now_at, struct error *error)
{
    const cJSON *answer = nullptr;
    realms->tab->awaited = "a frame";
    while (!answer) {
        if (!realms_ask_each(realms, ASK_THOSE_THAT_DRAW, awaited == FRAMES_BEGUN ? "status(true)" : "status(false)",
                             error))
            return false;
        answer = realms->top ? script_value(realms->top->question) : nullptr;
    }
    if (now_at)
        *now_at = json_number(answer, "now");
    return true;
}

static bool ask_outlook(struct realms *realms, const struct wait *wait, struct outlook *outlook, struct error *error)
{
    if (!realms_ask_each(realms, wait->timers ? ASK_ALL : ASK_THOSE_THAT_DRAW,
                         wait->quiet_ms ? "status(false)" : "status(true)", error))
        return false;
    *outlook = (struct outlook){.idle_ms = INFINITY};
    FOR_EACH (realm, realms->all) {
        const struct cdp_call *call = (*realm)->question;
        const cJSON *answer = script_value(call);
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

/* A run of frames since the last request. */
struct streak {
    double start_ms;
    size_t first_frame;
};

static bool animates(struct pacer *pacer, struct streak *streak)
{
    struct page *page = pacer->page;
    size_t count = page->frames.all.count;
    if (count <= streak->first_frame || page->requests.open_count ||
        page->requests.last_activity_ms > streak->start_ms) {
        *streak = (struct streak){clock_now_ms(), count};
        return false;
    }
    bool known = page->log->settings->animated || text_equal(*pacer->animates_from, phases_label(pacer->phases));
    if (count - streak->first_frame < ANIMATION_LEAST_FRAMES || !page_has_frame(page) ||
        page->frames.last_frame_ms - streak->start_ms < (known ? ANIMATION_WATCH_MS : ANIMATION_PROOF_MS))
        return false;
    pacer->animated = true;
    if (pacer->phases->all.count && !page->log->sample->animated) {
        *pacer->animates_from = phases_label(pacer->phases);
        page->log->sample->animated = true;
        frames_record_pace(&page->frames, page->log, "", page->frames.all.items[streak->first_frame].finished_at,
                           INFINITY);
    }
    return true;
}

static double last_activity_ms(const struct pacer *pacer)
{
    return pacer->animated ? pacer->page->requests.last_activity_ms : page_last_activity_ms(pacer->page);
}

static bool gave_up_on_frame(const struct page *page, const struct outlook *outlook, double idle_ms)
{
    if (sample_has_faults(page->log->sample))
        return idle_ms > FAILED_FIRST_FRAME_PATIENCE_MS;
    return idle_ms > FIRST_FRAME_PATIENCE_MS && !outlook->has_long_timer;
}

/* Returns true without a frame if none seems to be coming; the end of the sample says why. */
static bool await_quiet(struct pacer *pacer, struct wait wait, const char *awaited, struct error *error)
{
    struct page *page = pacer->page;
    struct streak streak = {clock_now_ms(), page->frames.all.count};
    double busy_ms = clock_now_ms(), poll_ms = 0;
    while (!(wait.frame_is_enough && page_has_frame(page)) && (pacer->animated || !animates(pacer, &streak))) {
        page->tab->awaited = wait.needs_frame && !page_has_frame(page) ? "a first frame" : awaited;
        double active_ms = fmax(busy_ms, last_activity_ms(pacer));
        double wake_ms = page->requests.open_count ? INFINITY : fmax(active_ms + wait.quiet_ms, poll_ms);
        struct outlook outlook;
        if (clock_now_ms() < wake_ms) {
            if (!tab_pump(page->tab, wake_ms, error))
                return false;
            continue;
        }
        if (!ask_outlook(&page->realms, &wait, &outlook, error))
            return false;
        if (outlook.was_busy && !pacer->animated)
            busy_ms = clock_now_ms();
        if (busy_ms > active_ms || last_activity_ms(pacer) > active_ms)
            continue;
        double idle_ms = clock_now_ms() - active_ms;
        bool waiting = (outlook.pending || outlook.idle_ms < wait.quiet_ms) && idle_ms < TIMER_PATIENCE_MS;
        if (!waiting && (!wait.needs_frame || page_has_frame(page) || gave_up_on_frame(page, &outlook, idle_ms)))
            break;
        poll_ms = clock_now_ms() + POLL_MS;
    }
    return true;
}

static bool await_condition(struct pacer *pacer, const struct condition *condition, struct error *error)
{
    struct question question = question_about(pacer->page->arena, "waitFor", condition);
    return question_ask(pacer->page, &question, error) &&
           real_time_await_frames(&pacer->page->realms, FRAMES_BEGUN, nullptr, error);
}

static bool await_load(struct pacer *pacer, const struct condition *ready, bool needs_frame, struct error *error)
{
    pacer->animated = false;
    struct wait wait = {pacer->page->log->settings->quiet_ms, true, needs_frame, .frame_is_enough = ready != nullptr};
    return (!ready || await_condition(pacer, ready, error)) &&
           ((ready && !needs_frame) || await_quiet(pacer, wait, "the page to go quiet", error));
}

static bool pause_for(struct pacer *pacer, double ms, struct error *error)
{
    return tab_pause(pacer->page->tab, ms, error);
}

static bool await_quiet_window(struct pacer *pacer, struct error *error)
{
    return await_quiet(pacer, (struct wait){pacer->page->log->settings->quiet_ms, .timers = !pacer->animated},
                       "the page to go quiet", error);
}

static bool await_still(struct pacer *pacer, struct error *error)
{
    return await_quiet(pacer, (struct wait){}, "the page to be still", error);
}

const struct pacer_methods real_time_methods = {await_load, await_condition, pause_for, await_quiet_window,
                                                await_still};
