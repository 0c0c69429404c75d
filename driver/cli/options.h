/* The command line. One table drives parsing and help. */
#pragma once

#include "base/buffer.h"
#include "ci/route/changes.h"
#include "plan/bisect.h"

enum exit_code : int { EXIT_PASS, EXIT_FAILED, EXIT_USAGE, EXIT_MACHINE, EXIT_NOT_COMPARED };

struct options {
    struct arena *arena;
    string_list arguments;
    struct job_options job;
    struct paired_options paired;
    const char *corpus, *baseline, *build, *from;
    enum signal_kind signal;
    int runs;
    string_list metrics;
    struct pixel_rules pixels;
    int viewport[2]; /* zeros if none is given */
    bool trust, watch, help;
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

enum option_type : int {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_LIST,
    OPTION_INT,
    OPTION_NUMBER,
    OPTION_CHOICE,
    OPTION_SHARD,
    OPTION_SIZE,
    OPTION_REPORT
};

struct option {
    const char *name, *value_name;
    enum option_type type;
    size_t offset;
    const char *help;
    double min, max;
    const char *const *choices;
};

typedef LIST(struct option) option_list;

#define BROWSER_OPTIONS "browser renderer no-sandbox"
#define MEASURE_OPTIONS "output budgets only tag samples warmups timeout strict allow-host " BROWSER_OPTIONS
#define PAIR_OPTIONS "corpus build max-time seed " MEASURE_OPTIONS

[[nodiscard]] bool options_parse(const struct command *command, char **words, struct options *options,
                                 struct error *error);
option_list options_of(struct arena *arena, const struct command *command);
