/* The plan of `calibrate` and `init`: whole runs that are kept only for their figures. */
#pragma once

#include "judge/calibration.h"
#include "plan/job.h"

/* A finished run without budgets, whose artifact lasts as long as the arena. */
[[nodiscard]] struct job *calibrate_run(struct arena *arena, const struct corpus *corpus,
                                        const struct job_options *options, struct error *error);
/* One more, while every CPU is kept busy, if the runs so far need it. */
[[nodiscard]] bool calibrate_under_load(struct arena *arena, const struct corpus *corpus,
                                        const struct job_options *options, struct calibration *calibration,
                                        struct error *error);
/* Changes the budget file, or writes it if there is none. */
[[nodiscard]] bool calibrate_file(struct arena *arena, const struct calibration *calibration, const char *path,
                                  string_list *changes, struct error *error);
