#include "measure/freeze.h"

#include <math.h>

#include "base/clock.h"
#include "measure/frames.h"
#include "measure/realms.h"
#include "measure/settle.h"

constexpr int POLL_MS = 5;
constexpr int CALM_ROUNDS = 2;
constexpr int MAX_FRAMES_TO_A_FIRST_DRAW = 600;

/* Responses and workers' results must arrive between the same two frames in every run. A worker answers when it is
 * idle, and the second round lets the page take what the worker sent. */
static bool await_calm(struct visit *visit, double deadline_ms, struct error *error)
{
    for (int calm = 0; calm < CALM_ROUNDS;) {
        if (!realms_ask_each(visit, ASK_ALL, "status(false)", deadline_ms, error) || !clock_within(deadline_ms, error))
            return false;
        bool busy = visit->seen.open_requests || clock_now_ms() < visit->last_request_ms + visit->settings->quiet_ms;
        FOR_EACH (realm, visit->seen.realms)
            busy |= json_true(realm_answer((*realm)->question), "pending");
        calm = busy ? 0 : calm + 1;
        if (busy && !visit_pause(visit, POLL_MS, error))
            return false;
    }
    return true;
}

static bool step(struct visit *visit, double deadline_ms, struct error *error)
{
    return await_calm(visit, deadline_ms, error) && realms_ask_each(visit, ASK_ALL, "advance()", deadline_ms, error);
}

static bool step_until(struct visit *visit, const struct condition *condition, double deadline_ms, struct error *error)
{
    const char *question = arena_printf(visit->arena, "holdsLatched(%s)", condition_source(visit->arena, condition));
    for (const cJSON *answer = nullptr;
         await_calm(visit, deadline_ms, error) && realms_ask_top(visit, question, deadline_ms, &answer, error);) {
        if (cJSON_IsTrue(answer))
            return true;
        if (!step(visit, deadline_ms, error))
            break;
    }
    return settle_explain(visit, condition_describe(visit->arena, condition), error);
}

bool freeze_advance(struct visit *visit, const struct condition *condition, int frames, double deadline_ms,
                    struct error *error)
{
    if (condition && !step_until(visit, condition, deadline_ms, error))
        return false;
    bool ok = true;
    for (int i = 0;
         ok && visit->seen.phases.count && !frames_last_at(visit, INFINITY) && i < MAX_FRAMES_TO_A_FIRST_DRAW; i++)
        ok = step(visit, deadline_ms, error);
    /* A slow renderer may need longer for all the frames than for a load, so each has the whole time-out. */
    for (int i = 0; ok && i < frames; i++)
        ok = step(visit, deadline_ms = clock_now_ms() + visit->settings->timeout_ms, error);
    return (ok && await_calm(visit, deadline_ms, error)) || settle_explain(visit, "the frozen page to be calm", error);
}
