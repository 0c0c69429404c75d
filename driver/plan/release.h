/* Which release a candidate is measured against. */
#pragma once

#include "base/error.h"
#include "base/list.h"

struct release_baseline {
    const char *version; /* the candidate's, from the file VERSION in the working folder */
    const char *tag, *commit;
};

/* The greatest SemVer tag below the candidate's version that HEAD can reach. None, or a tie, is an ERROR_SUBJECT. */
bool release_find_baseline(struct arena *arena, struct release_baseline *baseline, struct error *error);
