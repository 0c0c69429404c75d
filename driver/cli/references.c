#include "ci/references/input.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "ci/references/pins.h"
#include "ci/references/rules.h"
#include "cli/commands.h"
#include "cli/console.h"

#define REPORT_FILE "reference-report.json"

static enum exit_code print_source_tree(struct options *options, const struct reference_report *report)
{
    struct error error;
    if (report->checklist.status == STATUS_FAILED)
        return console_checklist(&report->checklist, stderr, false);
    if (options->write &&
        !references_pin_tree(options->arena, options->arguments.items[0], report->source_tree, &error))
        return console_error(&error);
    console_say("%s", report->source_tree);
    return EXIT_PASS;
}

static enum exit_code references(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error = {ERROR_INPUT, "--write needs --source-tree, which does not go with --refresh-terms"};
    if (options->source_tree ? options->refresh_terms : options->write)
        return console_error(&error);
    const char *today = text_or(options->today, arena_strndup(arena, clock_timestamp(arena), strlen("YYYY-MM-DD")));
    struct reference_corpus *corpus = nullptr;
    const char *path = nullptr;
    if (!(reference_is_date(today) || fail(&error, ERROR_INPUT, "--today takes a date, such as 2027-01-31")) ||
        (!options->source_tree && !(path = console_begin_gate(options, REPORT_FILE, &error))) ||
        !(corpus = references_open(arena, options->arguments.items[0], &error)))
        return console_error(&error);
    struct pins pins = pins_read(arena, corpus);
    if (options->source_tree) {
        corpus->source_tree = pins.source_tree;
        pins.source_is_edited = false;
    }
    struct reference_report *report = gate_references(arena, corpus, &pins, today);
    if (options->source_tree)
        return print_source_tree(options, report);
    if (options->refresh_terms && !pins_refresh_links(arena, report, &error))
        return console_error(&error);
    return console_finish_gate(options, &(struct gate_file){path, &reference_report_shape, &report->checklist});
}

const struct command references_command = {
    "references",
    "CORPUS.json",
    "check the contract for a comparison between SDKs",
    "Writes " REPORT_FILE ", which has no measurement and no ranking. Only --refresh-terms uses the network.",
    1,
    1,
    "output today source-tree write refresh-terms",
    references,
};
