#include "measure/page_time.h"

#include <math.h>

#include "base/clock.h"
#include "browser/input.h"
#include "measure/flicker.h"
#include "measure/questions.h"
#include "model/work_count.h"

/* A page that asks for frames for ever has stopped drawing when this many in a row drew nothing. */
constexpr int STILL_FRAMES = 3;
/* How long a picture waits for a popup or an image to fade in. */
constexpr int FADE_PATIENCE_MS = 1500;
/* An animation that counts its frames is not ended by large steps of the clock, so it is given this many frames too,
 * if they come within that much page time. */
constexpr int ANIMATION_PROOF_FRAMES = 120;
constexpr int ANIMATION_LONGEST_PROOF_MS = 8000;
/* Then so many more give the counts for each frame. */
constexpr int COUNTED_FRAMES = 30;
constexpr int COUNTED_FRAMES_LONGEST_MS = 2000;
constexpr int LONGEST_STREAK_MS = ANIMATION_LONGEST_PROOF_MS + COUNTED_FRAMES_LONGEST_MS;
constexpr int LATE_WORK_CPU_MS = 50;
constexpr int MAX_FROZEN_FRAMES_TO_A_DRAW = 600;

/* A run of frames since the last request. */
struct streak {
    double start_ms;
    size_t first_frame;
    metric_list counts; /* at its start, if it is the one whose frames are counted */
};

static struct streak begin_streak(const struct page *page)
{
    page->scheduler->small_steps = false;
    return (struct streak){page->scheduler->now_ms, page->frames.all.count};
}

static void record_per_frame(struct page *page, const struct streak *streak)
{
    metric_list counts = page_counts(page);
    double frames = (double)(page->frames.all.count - streak->first_frame);
    for (size_t i = 0; i < counts.count; i++) {
        const char *name = arena_printf(page->arena, "%s" PER_FRAME, counts.items[i].name);
        if (work_count_find(counts.items[i].name)->has_per_frame)
            sample_log_set_metric(page->log, name,
                                  round((counts.items[i].value - streak->counts.items[i].value) / frames * 100) / 100);
    }
}

static bool follow_streak(struct pacer *pacer, struct streak *streak, double waited_ms, struct error *error)
{
    struct page *page = pacer->page;
    struct scheduler *scheduler = page->scheduler;
    size_t frames = page->frames.all.count - streak->first_frame;
    bool has_begun = frames || streak->counts.count;
    if (!has_begun || page->requests.open_count || scheduler->loaded_ms > streak->start_ms || !page_has_frame(page)) {
        *streak = begin_streak(page);
        return true;
    }
    double span_ms = scheduler->drew_ms - streak->start_ms;
    bool is_over = streak->counts.count               ? frames >= COUNTED_FRAMES || span_ms >= COUNTED_FRAMES_LONGEST_MS
                   : frames < ANIMATION_LEAST_FRAMES  ? false
                   : page->log->settings->animated    ? span_ms >= ANIMATION_WATCH_MS
                   : frames >= ANIMATION_PROOF_FRAMES ? span_ms >= ANIMATION_PROOF_MS
                                                      : span_ms >= ANIMATION_LONGEST_PROOF_MS;
    /* These frames are few, and a slow renderer may need longer for them than for a load. A page that keeps loading
     * begins streaks for ever, and comes to its deadline by page time. */
    if (scheduler->drew_ms == scheduler->now_ms && waited_ms < fmax(page->log->settings->timeout_ms, LONGEST_STREAK_MS))
        page_restart_timeout(page);
    if (!is_over)
        return true;
    if (!page_update_counts(page, error))
        return false;
    if (!streak->counts.count) {
        *streak = (struct streak){scheduler->now_ms, page->frames.all.count, page_counts(page)};
        scheduler->small_steps = true;
        return true;
    }
    bool is_first = pacer->phases->all.count && !page->log->sample->animated;
    page->idle_frames += is_first ? (double)frames : 0;
    pacer_note_animation(pacer, streak->first_frame);
    if (is_first)
        record_per_frame(page, streak);
    return true;
}

/* Nobody sees the frames that prove an animation, or the most of those that are counted. Hiding begins only when the
 * large steps of the clock would have ended any fade. */
static bool is_unseen(const struct pacer *pacer, const struct streak *streak)
{
    const struct page *page = pacer->page;
    if (pacer->animated || flicker_judges(phases_step(pacer->phases)))
        return false;
    return streak->counts.count ? page->frames.all.count - streak->first_frame < COUNTED_FRAMES - 1 &&
                                      page->scheduler->now_ms - streak->start_ms < COUNTED_FRAMES_LONGEST_MS / 2.0
                                : page->scheduler->drew_ms - streak->start_ms >= ANIMATION_PROOF_MS;
}

/* What one wait has done with the frames of an animation. */
enum hiding : int { NEVER_HIDDEN, HIDDEN, SHOWN_AGAIN };

static bool hide_animation(struct page *page, enum hiding *hiding, bool hides, struct error *error)
{
    if (hides == (*hiding == HIDDEN))
        return true;
    *hiding = hides ? HIDDEN : SHOWN_AGAIN;
    return question_ask(
        page, &(struct question){hides ? "hideAnimation()" : "showAnimation(false)", .only_looks = true}, error);
}

/* Where a wait began. */
struct start {
    double ms;
    size_t frames;
};

static double last_activity_ms(const struct pacer *pacer, struct start start)
{
    const struct scheduler *scheduler = pacer->page->scheduler;
    return fmax(fmax(start.ms, scheduler->loaded_ms), pacer->animated ? 0 : scheduler->drew_ms);
}

static bool is_in_motion(const struct pacer *pacer, struct start start, double idle_ms)
{
    const struct scheduler *scheduler = pacer->page->scheduler;
    const struct agenda *agenda = &scheduler->agenda;
    if (!agenda->wants_frame)
        return false;
    bool fades = agenda->animation_left_ms < FADE_PATIENCE_MS || (scheduler->is_moving && !pacer->animated);
    return (fades && idle_ms < FADE_PATIENCE_MS) ||
           (pacer->animated ? scheduler->frames - start.frames : scheduler->still_frames) < STILL_FRAMES;
}

/* When the page will be at rest if it does nothing more; INFINITY while something is still to come. */
static double rests_at_ms(const struct pacer *pacer, const struct rest *rest, struct start start)
{
    const struct page *page = pacer->page;
    const struct scheduler *scheduler = page->scheduler;
    double active_ms = last_activity_ms(pacer, start), idle_ms = scheduler->now_ms - active_ms;
    double quiet_ms = active_ms + rest->quiet_ms, patience_ms = active_ms + TIMER_PATIENCE_MS;
    if (page->requests.open_count || is_in_motion(pacer, start, idle_ms))
        return INFINITY;
    if (rest->timers && !pacer->animated)
        quiet_ms = fmax(quiet_ms, scheduler->agenda.has_short_timer
                                      ? patience_ms
                                      : fmin(patience_ms, scheduler->progressed_ms + rest->quiet_ms));
    if (!rest->needs_frame || page_has_frame(page))
        return quiet_ms;
    if (pacer_gives_up_on_frame(pacer, FAILED_FIRST_FRAME_PATIENCE_MS, false))
        return fmax(quiet_ms, active_ms + FAILED_FIRST_FRAME_PATIENCE_MS);
    return scheduler->agenda.has_long_timer ? INFINITY : fmax(quiet_ms, active_ms + FIRST_FRAME_PATIENCE_MS);
}

/* Returns true without a frame if none seems to be coming; the end of the sample says why. */
static bool await_rest(struct pacer *pacer, struct rest rest, const char *awaited, struct error *error)
{
    struct page *page = pacer->page;
    struct scheduler *scheduler = page->scheduler;
    const struct start start = {scheduler->now_ms, scheduler->frames};
    struct streak streak = begin_streak(page);
    enum hiding hiding = NEVER_HIDDEN;
    for (double start_real_ms = clock_now_ms();;) {
        bool lacks_frame = rest.needs_frame && !page_has_frame(page);
        page->tab->awaited = lacks_frame ? "a first frame" : awaited;
        if (!scheduler_look(scheduler, error) ||
            (!pacer->animated && !follow_streak(pacer, &streak, scheduler->now_ms - start.ms, error)))
            return false;
        lacks_frame = rest.needs_frame && !page_has_frame(page);
        double horizon_ms = rests_at_ms(pacer, &rest, start);
        /* A first frame may wait for something in the browser that takes real time. */
        bool is_patient = lacks_frame && !scenario_acts(page->options.scenario) &&
                          !pacer_gives_up_on_frame(pacer, clock_now_ms() - start_real_ms, false);
        if ((rest.frame_is_enough && !lacks_frame) ||
            (horizon_ms <= scheduler->now_ms && !scheduler_has_chores(scheduler, !pacer->animated) && !is_patient))
            break;
        if (!hide_animation(page, &hiding, is_unseen(pacer, &streak), error) ||
            !scheduler_act(scheduler, horizon_ms, error))
            return false;
    }
    scheduler->small_steps = false;
    /* If the page's last frame was hidden after all, the probe has the pass begin again. */
    return hiding == NEVER_HIDDEN ||
           question_ask(page, &(struct question){"showAnimation(true)", .only_looks = true}, error);
}

static bool await_quiet(struct pacer *pacer, struct error *error)
{
    return await_rest(pacer, (struct rest){pacer->page->log->settings->quiet_ms, true}, "the page to go quiet", error);
}

static bool await_still(struct pacer *pacer, struct error *error)
{
    return await_rest(pacer, (struct rest){}, "the page to be still", error);
}

static bool await_load(struct pacer *pacer, const struct condition *ready, bool needs_frame, struct error *error)
{
    pacer->animated = false;
    scheduler_note_input(pacer->page->scheduler);
    struct rest rest = {pacer->page->log->settings->quiet_ms, true, needs_frame, .frame_is_enough = ready != nullptr};
    return (!ready || pacer_await_condition(pacer, ready, error)) &&
           await_rest(pacer, rest, "the page to go quiet", error);
}

static bool pause_for(struct pacer *pacer, double ms, struct error *error)
{
    struct scheduler *scheduler = pacer->page->scheduler;
    double timeout_ms = pacer->page->log->settings->timeout_ms + ms;
    page_set_timeout(pacer->page, timeout_ms);
    for (double end_ms = scheduler->now_ms + ms; scheduler_look(scheduler, error);) {
        if (scheduler->now_ms >= end_ms)
            return scheduler_run_due(scheduler, error);
        if (!scheduler_act(scheduler, end_ms, error))
            break;
    }
    return false;
}

static bool await_frames(struct pacer *pacer, enum frames_awaited awaited, struct error *error)
{
    struct scheduler *scheduler = pacer->page->scheduler;
    pacer->page->tab->awaited = "a frame";
    if (!scheduler_run_due(scheduler, error))
        return false;
    bool is_begun = scheduler->agenda.wants_frame || scheduler->agenda.needs_layout;
    return awaited == FRAMES_DRAWN || !is_begun ||
           (scheduler_run_frame(scheduler, error) && scheduler_run_due(scheduler, error));
}

/* The browser delivers some events only with its next frame: a turn of the wheel, a scroll, a change of size. */
static bool deliver_input(struct pacer *pacer, const struct cdp_call *event, struct error *error)
{
    struct page *page = pacer->page;
    if ((event && !input_await(page->tab, event, error)) || !realms_await_top(&page->realms, error) ||
        !tab_await_reply(page->tab, realm_ask(&page->realms, page->realms.top, "deliverInput()"), error))
        return false;
    scheduler_note_input(page->scheduler);
    return scheduler_look(page->scheduler, error);
}

static bool follow_input(struct pacer *pacer, const struct cdp_call *event, enum input_beat beat, struct error *error)
{
    struct scheduler *scheduler = pacer->page->scheduler;
    if (!deliver_input(pacer, event, error))
        return false;
    /* In real time a frame that an input asks for comes before a worker's answer to it, and shows what is missing. */
    bool has_frame =
        beat == BEAT_FRAME || (beat == BEAT_HANDLED && scheduler->agenda.wants_frame && scheduler->agenda.has_work);
    return (!has_frame || scheduler_run_frame(scheduler, error)) && scheduler_run_due(scheduler, error);
}

static bool show_until(struct pacer *pacer, struct error *error)
{
    return await_frames(pacer, FRAMES_BEGUN, error);
}

/* A journey that ends with a `ready` or an `until` has not waited for the timers that were about to run. They are its
 * work too. Timed samples wait for them only if they do something of note. */
static bool await_end(struct pacer *pacer, struct error *error)
{
    struct page *page = pacer->page;
    const struct scheduler *scheduler = page->scheduler;
    struct thread_watch *threads = page->options.browser->threads;
    double quiet_ms = page->log->settings->quiet_ms;
    if (!await_still(pacer, error))
        return false;
    if (pacer->animated || scheduler->agenda.next_timer_ms > scheduler->now_ms + quiet_ms)
        return true;
    const struct scheduler before = *scheduler;
    double cpu_ms = threads ? thread_watch_cpu_ms(threads) : 0;
    if (!pause_for(pacer, quiet_ms, error) || !await_still(pacer, error))
        return false;
    page->log->sample->works_late = scheduler->drew_ms > before.drew_ms ||
                                    scheduler->waited_ms > before.waited_ms + FRAME_MS ||
                                    scheduler->agenda.document_changes > before.agenda.document_changes ||
                                    (threads && thread_watch_cpu_ms(threads) > cpu_ms + LATE_WORK_CPU_MS);
    return true;
}

const struct pacer_methods page_time_methods = {await_load,   pause_for,    await_quiet, await_still,
                                                await_frames, follow_input, show_until,  await_end};

/* With `freeze`, all that is on its way arrives before the clock moves. */
static bool await_calm(struct pacer *pacer, struct error *error)
{
    struct page *page = pacer->page;
    page->tab->awaited = "the frozen page to be calm";
    while (scheduler_look(page->scheduler, error)) {
        bool has_chores = scheduler_has_chores(page->scheduler, false);
        if (!has_chores && !page->requests.open_count)
            return true;
        if (!(has_chores ? scheduler_act(page->scheduler, INFINITY, error) : scheduler_wait(page->scheduler, error)))
            break;
    }
    return false;
}

static bool run_frozen_frames(struct pacer *pacer, int frames, struct error *error)
{
    struct page *page = pacer->page;
    bool ok = await_calm(pacer, error);
    for (int early = 0; ok;) {
        bool lacks_draw = pacer->phases->all.count && !frames_last_at(&page->frames, INFINITY);
        if (!(lacks_draw && early++ < MAX_FROZEN_FRAMES_TO_A_DRAW) && !frames--)
            break;
        page_restart_timeout(page);
        ok = scheduler_run_frame(page->scheduler, error) && await_calm(pacer, error);
    }
    return ok;
}

static bool run_fixed_frames(struct pacer *pacer, struct error *error)
{
    struct page *page = pacer->page;
    if (!run_frozen_frames(pacer, 0, error) || !page_update_counts(page, error))
        return false;
    struct streak streak = {.first_frame = page->frames.all.count, page_counts(page)};
    if (!run_frozen_frames(pacer, page->log->settings->freeze->frames, error))
        return false;
    if (!page->log->settings->animated || page->frames.all.count == streak.first_frame || !pacer->phases->all.count ||
        page->log->sample->animated)
        return true;
    pacer_note_animation(pacer, streak.first_frame);
    if (!page_update_counts(page, error))
        return false;
    record_per_frame(page, &streak);
    return true;
}

static bool load_frozen(struct pacer *pacer, const struct condition *ready, bool, struct error *error)
{
    scheduler_note_input(pacer->page->scheduler);
    return (!ready || pacer_await_condition(pacer, ready, error)) && run_fixed_frames(pacer, error);
}

static bool pause_frozen(struct pacer *pacer, double ms, struct error *error)
{
    return run_frozen_frames(pacer, (int)ceil(ms / FRAME_MS), error);
}

static bool await_frozen_frames(struct pacer *pacer, enum frames_awaited, struct error *error)
{
    return await_calm(pacer, error);
}

static bool follow_frozen_input(struct pacer *pacer, const struct cdp_call *event, enum input_beat, struct error *error)
{
    return deliver_input(pacer, event, error) && scheduler_run_due(pacer->page->scheduler, error);
}

const struct pacer_methods frozen_methods = {load_frozen,         pause_frozen,        run_fixed_frames, await_calm,
                                             await_frozen_frames, follow_frozen_input, run_fixed_frames, await_calm};
