#include <stdio.h>

#include "artifact/snapshot_store.h"
#include "base/text.h"
#include "ci/live/input.h"
#include "ci/references/input.h"
#include "ci/route/input.h"
#include "ci/score/input.h"
#include "ci/tier/input.h"
#include "ci/workflow_runs.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/budgets.h"
#include "config/network.h"
#include "config/syntax.h"

static enum exit_code schema(struct options *options)
{
    const struct shape *const formats[] = {&corpus_shape,      &budgets_shape,          &feed_file_shape,
                                           &mask_file_shape,   &report_shape,           &live_targets_shape,
                                           &live_report_shape, &reference_corpus_shape, &reference_report_shape,
                                           &score_plan_shape,  &code_facts_shape,       &score_shape,
                                           &route_rules_shape, &route_plan_shape,       &workflow_runs_shape,
                                           &tier_plan_shape,   &tier_report_shape,      &scene_shape};
    struct arena *arena = options->arena;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!options->arguments.count) {
            puts(formats[i]->name);
        } else if (text_equal(options->arguments.items[0], formats[i]->name)) {
            const char *title = arena_printf(arena, "framegate %s", formats[i]->name);
            fputs(json_print_pretty(arena, json_own(arena, shape_schema(formats[i], title))), stdout);
            return EXIT_PASS;
        }
    }
    struct error error = {ERROR_INPUT, "there is no such format; `framegate schema` lists them"};
    return options->arguments.count ? console_error(&error) : EXIT_PASS;
}

const struct command schema_command = {
    "schema", "[FORMAT]", "print a file format's JSON Schema", "Without a format, lists them.", 0, 1, "", schema,
};
