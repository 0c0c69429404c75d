#include "cli/commands.h"

const struct command *const commands[] = {&init_command,       &run_command,
                                          &ab_command,         &approve_command,
                                          &repro_command,      &compare_command,
                                          &trend_command,      &bisect_command,
                                          &diff_command,       &calibrate_command,
                                          &record_command,     &merge_command,
                                          &doctor_command,     &schema_command,
                                          &generate_command,   &live_command,
                                          &references_command, &score_command,
                                          &release_command,    &route_command,
                                          &tier_command,       nullptr};
