/* Runs a command for the record that it leaves. */
#pragma once

#include "base/buffer.h"
#include "ci/score/score.h"

struct collected {
    const char *name; /* for messages */
    struct bytes record;
    const char *failure; /* how the command ended, with its last output, unless it succeeded */
    bool killed;         /* by a signal, as it or its shell says */
};

/* A time-out, and a record that is missing or was there before, are an ERROR_SUBJECT. */
[[nodiscard]] bool collector_run(struct arena *arena, const struct collector *collector, const char *folder,
                                 struct collected *collected, struct error *error);
