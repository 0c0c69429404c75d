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
    HELD_PROGRAMS,
    HELD_SHADERS,
    HELD_FRAMEBUFFERS,
    HELD_RENDERBUFFERS,
    HELD_VERTEX_ARRAYS,
    HELD_SAMPLERS,
    HELD_QUERIES,
    HELD_SYNCS,
    HELD_TRANSFORM_FEEDBACKS,
    HELD_WEBGPU_DEVICES,
    HELD_WEBGPU_BUFFERS,
    HELD_WEBGPU_TEXTURES,
    HELD_WEBGPU_OBJECTS,
    HOLDING_COUNT
};

/* The call whose living objects of one kind grew most since the measurement before. */
struct birthplace {
    double growth;
    const char *stack; /* one frame on each line; null if it is not known */
};

struct memory_usage {
    double held[HOLDING_COUNT];
    struct birthplace birthplaces[HOLDING_COUNT]; /* only in the exact pass */
};
