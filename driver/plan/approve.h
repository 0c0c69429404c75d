/* Makes an artifact's pictures the approved images of a local corpus. */
#pragma once

#include "artifact/stored_artifact.h"
#include "model/scenario.h"

struct approval {
    const char *scenario_id;
    const char *name;    /* a snapshot's; null for the final screenshot */
    const char *path;    /* where it was stored; null if it was refused */
    const char *refusal; /* why */
    bool changed;
};
typedef LIST(struct approval) approval_list;

/* Only the local corpus decides what is written and where. `only` holds patterns of scenario ids, or none for all. */
[[nodiscard]] bool approve_snapshots(struct arena *arena, const struct stored *stored, const struct corpus *corpus,
                                     const string_list *only, approval_list *approvals, struct error *error);
