/* What a page holds on to once its garbage is collected, and whether that grows with repetition. */
#pragma once

#include "measure/visit.h"

enum holding : int {
    HELD_HEAP,
    HELD_NODES,
    HELD_LISTENERS,
    HELD_WORKERS,
    HELD_CONTEXTS,
    HELD_BUFFERS,
    HELD_TEXTURES,
    HELD_GPU_BYTES,
    HOLDING_COUNT
};

struct memory_usage {
    double held[HOLDING_COUNT];
};

[[nodiscard]] bool memory_usage_take(struct visit *visit, struct memory_usage *usage_now, double deadline_ms,
                                     struct error *error);
/* Records the growth over a repeat step's cycles, counted before, half way and after, and fails with what leaked. */
[[nodiscard]] bool census_judge(struct visit *visit, const struct step *step, const struct memory_usage counts[3],
                                struct error *error);
