#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "gate/findings.h"
#include "gate/likeness.h"
#include "plan/fixed.h"
#include "plan/stored_corpus.h"

static bool is_fault(const struct report *report, const struct item *item)
{
    return item->scenario_id && report_effect(report, item->level) == LEVEL_FAILURE;
}

/* The scenario that was named, or those that failed, or all that ran. */
static string_list scenarios_to_run(const struct options *options, const struct report *report)
{
    string_list ids = {0};
    if (options->arguments.count > 1)
        *PUSH(options->arena, ids) = options->arguments.items[1];
    FOR_EACH (item, report->items)
        if (options->arguments.count == 1 && is_fault(report, item) && !FIND(ids, item->scenario_id))
            *PUSH(options->arena, ids) = item->scenario_id;
    bool none_failed = !ids.count;
    FOR_EACH (result, report->results)
        if (none_failed)
            *PUSH(options->arena, ids) = result->id;
    return ids;
}

/* The baseline that the artifact was compared with, as an artifact of its own. */
static struct stored *baseline_within(struct arena *arena, const struct stored *stored)
{
    const struct report *report = stored->report;
    struct report *old = NEW(arena, struct report);
    *old = (struct report){report->baseline->schema_version,
                           .generated_at = report->baseline->generated_at,
                           .git_commit = report->baseline->git_commit,
                           .corpus = report->baseline->corpus,
                           .environment = report->baseline->environment,
                           .shader_sources = report->shader_sources};
    FOR_EACH (result, report->results)
        if (result->baseline && result->pairing != PAIRING_REDEFINED)
            *PUSH(arena, old->results) =
                (struct result){result->id, result->sha256, result->is_command, .series = *result->baseline};
    return arena_copy(arena,
                      &(struct stored){arena_printf(arena, "the baseline in %s", stored->name), stored->folder, old},
                      sizeof *stored);
}

static struct job *open_job(struct options *options, const struct stored *stored, struct error *error)
{
    struct arena *arena = options->arena;
    struct job_options *job = &options->job;
    const struct report *report = stored->report;
    job->output = text_or(job->output, "framegate-repro");
    job->only = scenarios_to_run(options, report);
    job->strict = report->strict;
    job->progress = console_progress;
    job->stored_baseline = report->baseline ? baseline_within(arena, stored) : NULL;
    struct corpus *corpus = stored_corpus(arena, stored, options->corpus, &job->only, options->trust, error);
    if (!corpus || !stored_check_output(arena, stored, job->output, error) ||
        (!job->budgets && !stored_locate(arena, stored, "budgets.json", &job->budgets, error)))
        return NULL;
    corpus->budgets = NULL;
    return job_open(arena, corpus, job, error);
}

static void say_differences(struct arena *arena, const struct report *there, const struct report *here)
{
    string_list machine = likeness_of_machines(arena, &there->environment, &here->environment);
    console_say(machine.count ? "\nThis machine differs from the artifact's:"
                              : "\nThis machine is like the artifact's.");
    FOR_EACH (difference, machine)
        console_say("  %s", *difference);
    bool any = false;
    FOR_EACH (result, here->results) {
        struct result *before = FIND(there->results, result->id);
        if (!before)
            continue;
        struct result pair = {.series = result->series, .baseline = &before->series};
        find_causes(arena, &pair, &(struct table){0});
        FOR_EACH (finding, pair.findings) {
            if (finding->kind != FINDING_RESOURCE)
                continue;
            if (!any)
                console_say("The files served here differ from the artifact's:");
            console_say("  %s: %s", result->id, finding->text);
            any = true;
        }
    }
    if (!any)
        console_say("The files served here are the same as the artifact's.");
}

static const char *fate_of(const struct item *fault, const struct report *there, const struct report *here)
{
    const struct result *before = FIND(there->results, fault->scenario_id);
    const struct change *change = before && fault->metric ? FIND(before->changes, fault->metric) : NULL;
    if (change && change->gated && text_equal(fault->gate, "relative"))
        return "was not retested, since it takes both builds (use `framegate ab`)";
    bool is_timing = change && isfinite(fault->failure);
    const char *fate = "did not come back";
    FOR_EACH (item, here->items) {
        if (!text_equal(item->gate, fault->gate))
            continue;
        if (is_timing && !item->scenario_id && item->level == LEVEL_NOT_COMPARED && text_equal(item->gate, "relative"))
            fate = "cannot be judged on this machine (use `framegate ab`)";
        if (!text_equal(item->scenario_id, fault->scenario_id) || !text_equal(item->metric, fault->metric))
            continue;
        if (is_fault(here, item) && (!text_equal(item->gate, "invariant") || text_equal(item->message, fault->message)))
            return "came back";
        if (item->level >= LEVEL_NOT_COMPARED)
            fate = is_fault(here, item) ? "came back in another form" : "cannot be judged on this machine";
    }
    const struct result *result = FIND(here->results, fault->scenario_id);
    return result->series.passed || text_equal(fault->gate, "invariant") ? fate
                                                                         : "was not reached: the page is broken here";
}

/* Where a headed run stops by itself: at the first snapshot that failed. */
static const char *failed_snapshot(const struct report *report, const char *id)
{
    const struct result *result = FIND(report->results, id);
    for (size_t i = 0; result && i < result->pixel_checks.count; i++)
        if (result->pixel_checks.items[i].outcome != PIXELS_SAME)
            return result->pixel_checks.items[i].name;
    return NULL;
}

static enum exit_code show_headed(struct job *job, const struct report *there)
{
    struct error error = {ERROR_MACHINE, "--headed needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set"};
    const struct scenario *scenario = &job->corpus->scenarios.items[0];
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY"))
        return console_error(&error);
    return plan_hold_open(job, scenario, failed_snapshot(there, scenario->id), &error) ? EXIT_PASS
                                                                                       : console_error(&error);
}

static enum exit_code repro(struct options *options)
{
    struct error error;
    const struct stored *stored = stored_open_current(options->arena, options->arguments.items[0], &error);
    struct job *job = stored ? open_job(options, stored, &error) : NULL;
    if (!job)
        return console_error(&error);
    if (options->job.browser.headed)
        return show_headed(job, stored->report);
    bool planned = plan_fixed(job, &error);
    enum exit_code code = console_finish_job(job, planned, &error);
    if (!planned || code == EXIT_USAGE || code == EXIT_MACHINE)
        return code;
    say_differences(options->arena, stored->report, job->report);
    size_t faults = 0;
    FOR_EACH (item, stored->report->items) {
        if (is_fault(stored->report, item) && FIND(job->report->results, item->scenario_id)) {
            console_say("This fault of %s %s: %s", item->scenario_id, fate_of(item, stored->report, job->report),
                        item->message);
            faults++;
        }
    }
    if (!faults)
        console_say("The artifact had no fault in these scenarios.");
    return code;
}

const struct command repro_command = {
    "repro",
    "ARTIFACT [SCENARIO]",
    "run what an artifact ran, here",
    "Runs the stored definition against the local build: by default the scenarios that failed. It says how this\n"
    "machine and these files differ, and whether each fault came back. The artifact goes to framegate-repro.",
    1,
    2,
    "corpus trust headed trace output budgets samples warmups timeout " BROWSER_OPTIONS,
    repro,
};
