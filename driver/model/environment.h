/* The machine and the browser that a result came from. */
#pragma once

#include "base/platform.h"
#include "base/shape.h"

struct environment {
    struct host host;
    const char *mode; /* "ci" or "local" */
    const char *runner_image;
    const char *browser, *browser_version; /* null if only commands ran */
    int browser_major;
    string_list browser_flags;
    const char *renderer;
};

/* All but the browser's part. */
struct environment environment_here(struct arena *arena);
/* "SwiftShader", "llvmpipe", or else the environment's own renderer string. */
const char *environment_renderer_name(const struct environment *environment);

extern const struct shape environment_shape;
