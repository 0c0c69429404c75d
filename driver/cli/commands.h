/* Each command is a file of its own. */
#pragma once

#include "cli/options.h"

extern const struct command run_command, ab_command, compare_command, init_command, approve_command, repro_command,
    bisect_command, diff_command, calibrate_command, record_command, merge_command, release_command, doctor_command,
    schema_command, generate_command, live_command, references_command, score_command, route_command, tier_command,
    trend_command;

/* All of them, in the order of the help, and ending in null. The evidence and release gates begin with `live`. */
extern const struct command *const commands[];

#define DEFAULT_OUTPUT "framegate-artifact"

/* The corpus of a command that compares builds. It also completes the options that those commands share. */
[[nodiscard]] struct corpus *command_pair_corpus(struct options *options, struct error *error);
/* Each side is its label and what build_open takes. */
enum exit_code command_measure_pair(struct options *options, struct pair old_side, struct pair new_side);
