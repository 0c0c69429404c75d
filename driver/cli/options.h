/* The command line. One table drives parsing and help. */
#pragma once

#include "base/buffer.h"
#include "plan/bisect.h"
#include "plan/route.h"

enum exit_code { EXIT_PASS, EXIT_FAILED, EXIT_USAGE, EXIT_MACHINE, EXIT_NOT_COMPARED };

struct options {
    struct arena *arena;
    string_list arguments;
    struct job_options job;
    struct paired_options paired;
    const char *corpus, *baseline, *build, *from;
    enum signal_kind signal;
    int runs;
    struct pixel_rules pixels;
    bool trust, help;
    /* Of the evidence and release gates. */
    const char *today, *workflow_runs, *workflow;
    struct route_request route;
    double started;
    bool source_tree, write, refresh_terms;
};

struct command {
    const char *name, *usage, *summary;
    const char *details;
    size_t least_arguments, most_arguments;
    const char *options; /* their names, separated by spaces */
    enum exit_code (*run)(struct options *options);
};

#define BROWSER_OPTIONS "browser renderer no-sandbox"
#define MEASURE_OPTIONS "output budgets only tag samples warmups timeout strict allow-host " BROWSER_OPTIONS
#define PAIR_OPTIONS "corpus build max-time seed " MEASURE_OPTIONS

bool options_parse(const struct command *command, char **words, struct options *options, struct error *error);
void options_describe(struct arena *arena, const struct command *command, struct buffer *out);
