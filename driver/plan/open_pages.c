#include "plan/open_pages.h"

#include "base/clock.h"
#include "measure/journey.h"

/* One step's turns. The second page is opened while the first is on loan, and the turns are taken while both are. */
struct rally {
    const struct contest *contest;
    const struct step *step;
    struct site *sites[2];
    struct launcher *launchers[2]; /* of the first page and of the second */
    struct turn_order order;
    struct sequential_rule rule;
    struct paired_metric warm;
    number_list cold[2];
    double deadline_ms;
    bool is_over;

    /* Of the two pages that are open: */
    int first_side;
    const struct journey *journeys[2];
    const struct sample *samples[2];
    bool has_failed[2];
    struct error failure;
};

static const char *metric_of(struct arena *arena, const struct step *step, const char *ending)
{
    return arena_printf(arena, "steps.%s%s", step->label, ending);
}

static bool is_wanted(const struct contest *contest, const struct step *step)
{
    const struct job *job = contest->job;
    return step_has_undo(step) && paired_limits_gate(&job->budgets->paired, metric_of(job->arena, step, WARM_LATENCY));
}

int open_pages_count_steps(const struct contest *contest)
{
    int count = 0;
    FOR_EACH (step, contest->samplers[CANDIDATE]->scenario->steps)
        count += is_wanted(contest, step);
    return count;
}

/* Both are undone first, so that the two times are taken as close together as they can be. */
static bool take_pair(struct rally *rally, int first_side, double latencies[2])
{
    for (int turn = 0, side = first_side; turn < 4; turn++, side = !side) {
        const struct journey *journey = rally->journeys[side];
        rally->has_failed[side] = turn < 2 ? !journey_undo(journey, rally->step, &rally->failure)
                                           : !journey_retake(journey, rally->step, &latencies[side], &rally->failure);
        if (rally->has_failed[side])
            return false;
    }
    return true;
}

static void take_turns(struct rally *rally)
{
    struct arena *arena = rally->contest->job->arena;
    double latencies[2];
    /* Scripts are still being optimized in the first of these. */
    if (!take_pair(rally, CANDIDATE, latencies))
        return;
    for (int pair = 0; pair < SEQUENTIAL_PAIRS_ON_A_PAGE && !rally->is_over; pair++) {
        if (!take_pair(rally, sequential_old_goes_first(&rally->order) ? OLD : CANDIDATE, latencies))
            return;
        *PUSH(arena, rally->warm.old) = latencies[OLD];
        *PUSH(arena, rally->warm.new) = latencies[CANDIDATE];
        int pairs = (int)rally->warm.old.count;
        rally->is_over =
            (sequential_looks_at(pairs) && sequential_look(&(paired_metric_list){&rally->warm, 1}, &rally->rule)) ||
            pairs == SEQUENTIAL_MAX_PAIRS;
    }
}

static bool open_page(struct rally *rally, int side, struct error *error);

static bool use_page(void *subject, const struct journey *journey, double latency_ms, struct error *error)
{
    struct rally *rally = subject;
    bool is_first = !rally->journeys[rally->first_side];
    int side = is_first ? rally->first_side : !rally->first_side;
    rally->journeys[side] = journey;
    *PUSH(rally->contest->job->arena, rally->cold[side]) = latency_ms;
    bool ok = true;
    if (is_first)
        ok = open_page(rally, !side, error);
    else
        take_turns(rally);
    rally->journeys[side] = nullptr;
    if (rally->has_failed[side])
        *error = rally->failure;
    return ok && !rally->has_failed[side];
}

static bool open_page(struct rally *rally, int side, struct error *error)
{
    struct job *job = rally->contest->job;
    struct sampler *sampler = job_sampler_aside(job, rally->sites[side], rally->contest->samplers[side]);
    sampler->launcher = rally->launchers[side != rally->first_side];
    sampler->loan = &(struct loan){rally->step, use_page, rally};
    const char *activity = arena_printf(job->arena, "%s from pair %zu, %s", rally->step->label,
                                        rally->warm.old.count + 1, side == OLD ? "old" : "new");
    const struct sample pattern = {.kept_open = true, .side = side == OLD ? SIDE_OLD : SIDE_NEW};
    return (rally->samples[side] = job_take(job, sampler, pattern, activity, error)) != nullptr;
}

static const struct sample *failure_of(const struct rally *rally, int side)
{
    return rally->samples[side] && !rally->samples[side]->passed ? rally->samples[side] : nullptr;
}

/* A page keeps a speed of its own, and so may a browser. So the pages are renewed, and change browsers each time. */
static bool play(struct rally *rally, struct error *error)
{
    for (rally->first_side = CANDIDATE; !rally->is_over; rally->first_side = !rally->first_side) {
        if (!open_page(rally, rally->first_side, error))
            return false;
        rally->is_over |=
            failure_of(rally, OLD) || failure_of(rally, CANDIDATE) ||
            (rally->warm.old.count >= SEQUENTIAL_FIRST_LOOK_ON_PAGES && clock_now_ms() > rally->deadline_ms);
    }
    return true;
}

static void keep_times(struct rally *rally)
{
    const struct contest *contest = rally->contest;
    struct arena *arena = contest->job->arena;
    sequential_conclude(&(paired_metric_list){&rally->warm, 1}, &rally->rule);
    *PUSH(arena, contest->result->changes) = rally->warm.change;
    for (int side = OLD; side <= CANDIDATE; side++) {
        struct series *series = contest->samplers[side]->series;
        *PUSH(arena, series->open_page_times) =
            (struct open_page_times){metric_of(arena, rally->step, COLD_LATENCY), rally->cold[side]};
        *PUSH(arena, series->open_page_times) =
            (struct open_page_times){rally->warm.name, side == OLD ? rally->warm.old : rally->warm.new};
    }
}

static void note_loads_only(const struct contest *contest, const char *reason)
{
    report_add(contest->job->arena, contest->job->report, contest->result->id, GATE_RUN, LEVEL_NOT_APPLICABLE,
               "a step with \"undo\" is timed only once in each load, because %s", reason);
}

static bool measure_step(struct rally *rally, bool *is_slower, struct error *error)
{
    const struct contest *contest = rally->contest;
    struct arena *arena = contest->job->arena;
    rally->warm = (struct paired_metric){metric_of(arena, rally->step, WARM_LATENCY), true,
                                         .floor = contest->job->budgets->paired.page_floor_ms};
    rally->rule.is_on_open_pages = true;
    rally->deadline_ms = clock_now_ms() + contest->max_seconds * 1000;
    if (!play(rally, error))
        return false;
    if (failure_of(rally, CANDIDATE))
        *PUSH(arena, contest->result->series.samples) = *failure_of(rally, CANDIDATE);
    else if (failure_of(rally, OLD))
        note_loads_only(contest, arena_printf(arena, "the old build cannot take it again: %s",
                                              sample_first_fault(arena, failure_of(rally, OLD))));
    else
        keep_times(rally);
    *is_slower = rally->warm.change.verdict == VERDICT_SLOWER;
    return true;
}

/* Why the two builds cannot be open at once, or null. */
static const char *obstacle_of(const struct contest *contest)
{
    for (int side = OLD; side <= CANDIDATE; side++) {
        const struct series *series = contest->samplers[side]->series;
        if (!series->passes.count)
            return "no exact pass shows that the page comes to rest";
        if (series->passes.items[0].animated || series_inexactness(series))
            return "the page never rests, and would disturb the other build's";
    }
    return contest->job->corpus->server.port ? "server.port leaves no room for a second server" : nullptr;
}

bool open_pages_measure(const struct contest *contest, bool *is_slower, struct error *error)
{
    struct job *job = contest->job;
    *is_slower = false;
    if (!open_pages_count_steps(contest))
        return true;
    const char *obstacle = obstacle_of(contest);
    if (obstacle) {
        note_loads_only(contest, obstacle);
        return true;
    }
    struct arena *second = arena_new();
    const struct site *old = contest->samplers[OLD]->site;
    struct site *twin = job_site(job, second, old->corpus, old->twin_build, nullptr, error);
    struct launcher *launcher = launcher_like(second, job->launcher, job->launcher->environment);
    bool ok = twin != nullptr;
    FOR_EACH (step, contest->samplers[CANDIDATE]->scenario->steps)
        if (ok && is_wanted(contest, step) && !*is_slower && !series_failure(&contest->result->series))
            ok = measure_step(&(struct rally){contest,
                                              step,
                                              {twin, contest->samplers[CANDIDATE]->site},
                                              {job->launcher, launcher},
                                              contest->order,
                                              contest->rule},
                              is_slower, error);
    arena_free(second);
    return ok;
}

void open_pages_note_unmeasured(const struct contest *contest)
{
    struct arena *arena = contest->job->arena;
    struct series *series = &contest->result->series;
    FOR_EACH (step, contest->samplers[CANDIDATE]->scenario->steps)
        if (is_wanted(contest, step) && !FIND(series->open_page_times, metric_of(arena, step, WARM_LATENCY)))
            *PUSH(arena, series->unmeasured) = metric_of(arena, step, WARM_LATENCY);
}
