/* Each command is a file of its own. */
#pragma once

#include "cli/options.h"

extern const struct command run_command, doctor_command, schema_command;

#define DEFAULT_CORPUS "framegate.json"
#define DEFAULT_OUTPUT "framegate-artifact"

/* Opens the target, or framegate.json if that is NULL, as a job with progress on stderr. */
struct job *command_open_job(struct options *options, const char *target, struct error *error);
