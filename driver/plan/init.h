/* The plan of `init`: runs a page, and adjusts its corpus until the page passes with a picture that repeats. */
#pragma once

#include "plan/job.h"

/* `json` is a corpus of one page, and is changed in place. `notes` says how and why. Gives the run
 * whose corpus is to be kept, which has a pick of a feature if the page has a map that responds to one. */
[[nodiscard]] struct job *plan_init(struct arena *arena, cJSON *json, const struct job_options *options,
                                    string_list *notes, struct error *error);
