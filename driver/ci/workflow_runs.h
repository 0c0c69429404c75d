/* CI's record of its runs, as `gh run list --json` prints it. */
#pragma once

#include "base/list.h"
#include "base/shape.h"

struct workflow_run {
    const char *commit, *ref, *event, *conclusion, *workflow, *created_at;
};

struct workflow_runs {
    LIST(struct workflow_run) runs;
};

extern const struct shape workflow_runs_shape;

/* Keeps only the runs of `workflow`. If that is null, the file must hold the runs of one workflow alone. */
[[nodiscard]] struct workflow_runs *workflow_runs_open(struct arena *arena, const char *path, const char *workflow,
                                                       struct error *error);
/* The newest run for that event whose commit and ref are those of the pattern, where it gives them; or null. */
const struct workflow_run *workflow_runs_newest(const struct workflow_runs *runs, struct workflow_run pattern);
