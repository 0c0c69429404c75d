/* The fast tier: commands under one wall-clock budget. */
#pragma once

#include "ci/checklist.h"
#include "ci/command_line.h"

struct tier_step {
    const char *id;
    struct command_line command;
    string_list needs; /* the ids of earlier steps */
};

struct tier_plan {
    int schema_version;
    double budget_seconds;
    int parallel; /* 0 for the number of CPUs */
    LIST(struct tier_step) steps;
};

enum step_state : int { STATE_NOT_RUN, STATE_RUNNING, STATE_PASSED, STATE_FAILED, STATE_STOPPED };

/* Times are NAN, and the exit code is -1, for what did not happen. */
struct tier_result {
    const char *id;
    enum step_state state;
    double start_ms, duration_ms;
    int exit_code;
};

struct tier_report {
    struct checklist checklist;
    double budget_ms, setup_ms, elapsed_ms;
    LIST(struct tier_result) steps;
};
