#include "ci/live/input.h"
#include "ci/live/run.h"
#include "cli/commands.h"
#include "cli/console.h"

#define EVIDENCE_FILE "live-benchmark-evidence.json"

static enum exit_code live(struct options *options)
{
    struct error error;
    secret_list secrets = {};
    const char *path = console_begin_gate(options, EVIDENCE_FILE, &error);
    const struct live_targets *targets =
        path ? shape_read_file(options->arena, &live_targets_shape, options->arguments.items[0], nullptr, &error)
             : nullptr;
    struct live_report *report = targets ? plan_live(options->arena, targets, &secrets, &error) : nullptr;
    return report ? console_finish_gate(options,
                                        &(struct gate_file){path, &live_report_shape, &report->checklist, &secrets})
                  : console_error(&error);
}

const struct command live_command = {
    "live",
    "TARGETS.json",
    "probe live services, for scheduled runs",
    "Writes " EVIDENCE_FILE ". Unless FRAMEGATE_LIVE_ENABLED is true, it connects to nothing and reports `skipped`.",
    1,
    1,
    "output strict",
    live,
};
