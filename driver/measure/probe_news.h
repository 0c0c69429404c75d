/* What the probe tells unasked, besides frames and requests. */
#pragma once

#include "measure/sample_log.h"

/* The first trusted event of one type. */
struct awaited_input {
    const char *type;
    double at;          /* 0 until it has come */
    const char *target; /* the element that got it */
};

struct probe_news {
    struct arena *arena;
    struct sample_log *log;
    metric_list stages;
    const char *unmet; /* why the awaited condition does not hold */
    struct awaited_input input;
    bool asked_for_webgpu, asked_for_webgl;
    bool needs_every_frame; /* it read a canvas whose draws were being left out */
};

/* `url` is that of the frame or worker that sent the message. */
void probe_news_observe(struct probe_news *news, struct arena *scratch, const char *url, const cJSON *message);
