/* What a page holds on to once its garbage is collected. */
#pragma once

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
