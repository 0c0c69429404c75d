/* The plan of `record`: each scenario that has a `replay` runs once with the network allowed. */
#pragma once

#include "plan/job.h"

/* `from`, if not null, is the URL of a deployment to load instead of the local build. `news` says what was written. A
 * page that fails is an ERROR_SUBJECT, and leaves every file as it was. */
[[nodiscard]] bool plan_record(struct job *job, const char *from, string_list *news, struct error *error);
