/* One side of a comparison: a folder, a URL, or a git revision that is built in a temporary worktree. */
#pragma once

#include "model/scenario.h"

struct build {
    const char *label;
    const char *commit;          /* of a revision */
    const char *replacement;     /* a folder or a URL, as site_open takes it; else null */
    const struct corpus *corpus; /* with its paths leading into this side */
    const struct corpus *own;    /* the corpus file as the revision has it, if it has a valid one */
    const char *problem;         /* why it did not build, or null */
};

/* The full id of a commit. In a shallow clone, the error says how to fetch it. */
[[nodiscard]] const char *build_resolve(struct arena *arena, const char *revision, struct error *error);

/* `side` is a label, and the folder, URL or revision. `command`, if not null, builds a revision in the worktree's
 * counterpart of the working folder. A build that fails has a `problem` and is no error. The worktree goes with the
 * arena. */
[[nodiscard]] struct build *build_open(struct arena *arena, const struct corpus *corpus, struct pair side,
                                       const char *command, void (*progress)(const char *subject, const char *activity),
                                       struct error *error);
