#include <stdlib.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "explain/findings.h"
#include "judge/comparability.h"
#include "judge/recurrence.h"
#include "plan/baseline.h"
#include "plan/fixed.h"
#include "plan/stored_corpus.h"

/* The scenario that was named, or those that failed, or all that ran. */
static string_list scenarios_to_run(const struct options *options, const struct report *report)
{
    string_list ids = {};
    if (options->arguments.count > 1)
        *PUSH(options->arena, ids) = options->arguments.items[1];
    FOR_EACH (item, report->items)
        if (options->arguments.count == 1 && item_fails_scenario(report, item) && !FIND(ids, item->scenario_id))
            *PUSH(options->arena, ids) = item->scenario_id;
    bool none_failed = !ids.count;
    FOR_EACH (result, report->results)
        if (none_failed)
            *PUSH(options->arena, ids) = result->id;
    return ids;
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
    job->stored_baseline = report->baseline ? baseline_within(arena, stored) : nullptr;
    struct corpus *corpus = stored_corpus(arena, stored, options->corpus, &job->only, options->trust, error);
    if (!corpus || !stored_check_output(arena, stored, job->output, error) ||
        (!job->budgets && !stored_locate(arena, stored, "budgets.json", &job->budgets, error)))
        return nullptr;
    corpus->budgets = corpus->references =
        nullptr; /* references would have git run in a folder of the stranger's choice */
    return job_open(arena, corpus, job, error);
}

static void say_differences(struct arena *arena, const struct report *there, const struct report *here)
{
    string_list machine = differences_of_machines(arena, &there->environment, &here->environment);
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
        find_causes(arena, &pair, &(struct table){});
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

/* Where a headed run stops by itself: at the first snapshot that failed. */
static const char *failed_snapshot(const struct report *report, const char *id)
{
    const struct result *result = FIND(report->results, id);
    for (size_t i = 0; result && i < result->pixel_checks.count; i++)
        if (result->pixel_checks.items[i].outcome != PIXELS_SAME &&
            result->pixel_checks.items[i].against != AGAINST_REAL_TIME)
            return result->pixel_checks.items[i].name;
    return nullptr;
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
    struct job *job = stored ? open_job(options, stored, &error) : nullptr;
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
        if (item_fails_scenario(stored->report, item) && FIND(job->report->results, item->scenario_id)) {
            console_say("This fault of %s %s: %s", item->scenario_id, recurrence_of(item, stored->report, job->report),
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
