#include "ci/tier/run.h"

#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/process.h"

constexpr int POLL_US = 2000;

/* A step that has started. */
struct task {
    struct arena *arena; /* freeing it ends what the step left running */
    struct process *process;
    const char *log;
};

struct tier {
    struct arena *arena;
    const struct tier_plan *plan;
    struct tier_report *report;
    struct task *tasks;
    const char *logs;
    double origin_ms;
    int running;
    void (*tell)(const char *id, const char *output);
};

static double elapsed_ms(const struct tier *tier)
{
    return round(clock_now_ms() - tier->origin_ms);
}

static void finish(struct tier *tier, size_t index, enum step_state state, const char *how)
{
    struct tier_result *result = &tier->report->steps.items[index];
    struct task *task = &tier->tasks[index];
    result->state = state;
    result->duration_ms = elapsed_ms(tier) - result->start_ms;
    arena_free(task->arena);
    tier->running--;
    checklist_check(tier->arena, &tier->report->checklist, result->id, state == STATE_PASSED, "%s after %.1f s", how,
                    result->duration_ms / 1000);
    if (state != STATE_PASSED)
        tier->tell(result->id, process_log(tier->arena, task->log));
}

static void start(struct tier *tier, size_t index)
{
    struct tier_result *result = &tier->report->steps.items[index];
    struct task *task = &tier->tasks[index];
    struct error error;
    *result = (struct tier_result){result->id, STATE_RUNNING, elapsed_ms(tier), NAN, -1};
    *task = (struct task){arena_new(), .log = arena_printf(tier->arena, "%s/%zu", tier->logs, index)};
    task->process = process_start(
        task->arena, &(struct process_options){tier->plan->steps.items[index].command.words, .log = task->log}, &error);
    tier->running++;
    if (!task->process)
        finish(tier, index, STATE_FAILED, error.message);
}

static bool may_start(const struct tier *tier, size_t index)
{
    FOR_EACH (need, tier->plan->steps.items[index].needs)
        if (FIND(tier->report->steps, *need)->state != STATE_PASSED)
            return false;
    return true;
}

/* A step needs only earlier ones, so one pass starts all that can start. */
static void advance(struct tier *tier, int parallel)
{
    FOR_EACH (result, tier->report->steps) {
        size_t i = (size_t)(result - tier->report->steps.items);
        if (result->state != STATE_RUNNING || !process_has_ended(tier->tasks[i].process))
            continue;
        int status = tier->tasks[i].process->status;
        result->exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        finish(tier, i, status ? STATE_FAILED : STATE_PASSED, process_describe_end(tier->arena, status));
    }
    for (size_t i = 0; i < tier->report->steps.count && tier->running < parallel; i++)
        if (tier->report->steps.items[i].state == STATE_NOT_RUN && may_start(tier, i))
            start(tier, i);
}

static void conclude(struct tier *tier)
{
    struct tier_report *report = tier->report;
    report->elapsed_ms = elapsed_ms(tier);
    bool in_time = !tier->running && report->elapsed_ms < report->budget_ms;
    FOR_EACH (result, report->steps) {
        if (result->state == STATE_RUNNING)
            finish(tier, (size_t)(result - report->steps.items), STATE_STOPPED, "was stopped");
        else if (result->state == STATE_NOT_RUN)
            checklist_add(tier->arena, &report->checklist, result->id, STATUS_SKIPPED, "did not run");
    }
    checklist_check(tier->arena, &report->checklist, "budget", in_time, "%s%.1f s of %g s, with %.1f s of set-up",
                    in_time ? "" : "overrun: ", report->elapsed_ms / 1000, report->budget_ms / 1000,
                    report->setup_ms / 1000);
}

struct tier_report *plan_tier(struct arena *arena, const struct tier_plan *plan, double setup_ms,
                              void (*tell)(const char *id, const char *output), struct error *error)
{
    struct tier_report *report = NEW(arena, struct tier_report);
    *report = (struct tier_report){checklist_new(arena, "tier-report"), plan->budget_seconds * 1000, round(setup_ms)};
    struct tier tier = {arena,
                        plan,
                        report,
                        NEW_ARRAY(arena, struct task, plan->steps.count),
                        folder_scratch(arena, error),
                        clock_now_ms() - setup_ms,
                        .tell = tell};
    if (!tier.logs)
        return nullptr;
    FOR_EACH (step, plan->steps)
        *PUSH(arena, report->steps) = (struct tier_result){step->id, STATE_NOT_RUN, NAN, NAN, -1};
    int parallel = plan->parallel ? plan->parallel : platform_host(arena).cpu_count;
    for (; clock_within(tier.origin_ms + report->budget_ms, error); usleep(POLL_US)) {
        advance(&tier, parallel);
        if (!tier.running)
            break;
    }
    conclude(&tier);
    return clock_within(INFINITY, error) ? report : nullptr;
}
