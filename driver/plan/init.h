/* The plan of `init`: runs a page, and adjusts its corpus until the page passes with a picture that repeats. */
#pragma once

#include "plan/job.h"

/* `json` is a corpus of one page, and is changed in place. `notes` says how and why. Gives the last run. */
[[nodiscard]] struct job *plan_init(struct arena *arena, cJSON *json, const struct job_options *options,
                                    string_list *notes, struct error *error);
