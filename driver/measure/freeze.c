#include "measure/freeze.h"

#include <math.h>

#include "base/clock.h"
#include "measure/questions.h"
#include "measure/real_time.h"

constexpr int POLL_MS = 5;
constexpr int CALM_ROUNDS = 2;
constexpr int MAX_FRAMES_TO_A_FIRST_DRAW = 600;

/* Responses and workers' results must arrive between the same two frames in every run. A worker answers when it is
 * idle, and the second round lets the page take what the worker sent. */
static bool await_calm(struct page *page, struct error *error)
{
    for (int calm = 0; calm < CALM_ROUNDS;) {
        if (!realms_ask_each(&page->realms, ASK_ALL, "status(false)", error))
            return false;
        bool busy = page->requests.open_count ||
                    clock_now_ms() < page->requests.last_activity_ms + page->log->settings->quiet_ms;
        FOR_EACH (realm, page->realms.all)
            busy |= json_true(script_value((*realm)->question), "pending");
        calm = busy ? 0 : calm + 1;
        if (busy && !tab_pump(page->tab, clock_now_ms() + POLL_MS, error))
            return false;
    }
    return true;
}

static bool step(struct page *page, struct error *error)
{
    return await_calm(page, error) && realms_ask_each(&page->realms, ASK_ALL, "advance()", error);
}

/* Until the condition holds (if it is not null) and something has been drawn, then by `frames` more. */
static bool advance(struct pacer *pacer, const struct condition *condition, int frames, struct error *error)
{
    struct page *page = pacer->page;
    bool ok = true;
    while (ok && condition) {
        struct question question = question_about(page->arena, "holdsLatched", condition);
        ok = await_calm(page, error) && question_ask(page, &question, error);
        if (cJSON_IsTrue(question.answer))
            break;
        ok = ok && step(page, error);
    }
    if (ok)
        page->tab->awaited = "the frozen page to be calm";
    for (int i = 0;
         ok && pacer->phases->all.count && !frames_last_at(&page->frames, INFINITY) && i < MAX_FRAMES_TO_A_FIRST_DRAW;
         i++)
        ok = step(page, error);
    /* A slow renderer may need longer for all the frames than for a load, so each has the whole time-out. */
    for (int i = 0; ok && i < frames; i++) {
        tab_set_timeout(page->tab, page->log->settings->timeout_ms);
        ok = step(page, error);
    }
    return ok && await_calm(page, error);
}

static bool await_load(struct pacer *pacer, const struct condition *ready, bool, struct error *error)
{
    return advance(pacer, ready, pacer->page->log->settings->freeze->frames, error);
}

static bool await_condition(struct pacer *pacer, const struct condition *condition, struct error *error)
{
    return advance(pacer, condition, 0, error);
}

static bool pause_for(struct pacer *pacer, double ms, struct error *error)
{
    return advance(pacer, nullptr, (int)ceil(ms / FRAME_MS), error);
}

struct pacer_methods freeze_methods(void)
{
    return (struct pacer_methods){await_load, await_condition, pause_for, real_time_methods.quiet,
                                  real_time_methods.still};
}
