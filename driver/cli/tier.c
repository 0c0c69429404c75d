#include "ci/tier/input.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"
#include "ci/tier/run.h"
#include "cli/commands.h"
#include "cli/console.h"

#define REPORT_FILE "pr-fast.json"

static void print_output(const char *id, const char *output)
{
    console_say("the output of %s:\n%s", id, output);
}

static bool read_setup_ms(const struct options *options, double *setup_ms, struct error *error)
{
    char *end = "";
    const char *variable = text_or(getenv("FRAMEGATE_TIER_STARTED"), "");
    double now = clock_epoch_seconds(), started = options->started ? options->started
                                                  : *variable      ? strtod(variable, &end)
                                                                   : now;
    *setup_ms = fmax(0, now - started) * 1000;
    return (!*end && started > 0 && started <= now + 1) ||
           fail(error, ERROR_INPUT,
                "--started and FRAMEGATE_TIER_STARTED take a moment in the past, in seconds as from `date +%%s`");
}

static enum exit_code tier(struct options *options)
{
    struct error error;
    double setup_ms = 0;
    const char *path = console_begin_gate(options, REPORT_FILE, &error);
    const struct tier_plan *plan =
        path ? shape_read_file(options->arena, &tier_plan_shape, options->arguments.items[0], nullptr, &error)
             : nullptr;
    struct tier_report *report = plan && read_setup_ms(options, &setup_ms, &error)
                                     ? plan_tier(options->arena, plan, setup_ms, print_output, &error)
                                     : nullptr;
    return report ? console_finish_gate(options, &(struct gate_file){path, &tier_report_shape, &report->checklist})
                  : console_error(&error);
}

const struct command tier_command = {
    "tier",
    "PLAN.json",
    "run the fast checks within one time budget",
    "Writes " REPORT_FILE ". A failed step fails it, and so does running past the budget.",
    1,
    1,
    "output started",
    tier,
};
