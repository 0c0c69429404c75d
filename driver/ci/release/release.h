/* Releases in git: which one a candidate is measured against, and whether a tag may be released. */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "ci/checklist.h"
#include "ci/workflow_runs.h"

struct release_baseline {
    const char *version; /* the candidate's, from the file VERSION in the working folder */
    const char *tag, *commit;
};

/* The greatest SemVer tag below the candidate's version that HEAD can reach. None, or a tie, is an ERROR_SUBJECT. */
[[nodiscard]] bool release_find_baseline(struct arena *arena, struct release_baseline *baseline, struct error *error);

/* Adds the checks of whether the tag may be released from here. Gives its commit, or null. */
const char *release_check_lineage(struct arena *arena, const char *tag, const struct workflow_runs *runs,
                                  struct checklist *checklist);
