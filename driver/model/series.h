/* The samples of one scenario on one build, and what they have in common. */
#pragma once

#include "model/sample.h"

struct summary {
    const char *name;
    struct metric_info info;
    int count;
    double median, p95, mean, min, max, variation;
};

struct resource {
    const char *url;
    const char *sha256; /* null if our server did not send it */
    double bytes;
};

struct shader {
    const char *sha256;
    const char *stage;
};

struct request_span {
    const char *url;
    double start_ms, end_ms, bytes;
    int status;
};

/* When things happened in one sample. */
struct timeline {
    LIST(struct request_span) requests;
    number_list frames;
    int sample; /* its place among the samples */
};

struct series {
    LIST(struct sample) samples;
    LIST(struct summary) summary;
    string_list unmeasured; /* the times that --quick left out */
    bool passed;
    const cJSON *invariants; /* as the latest sample reported them */
    LIST(struct resource) resources;
    LIST(struct shader) shaders;
    const cJSON *webgl;
    const char *runtime; /* a command's program and its version */
    struct timeline *timeline;
};

/* Whether every sample of the series gave the same value, and there are enough to tell. */
bool summary_is_steady(const struct summary *summary);
/* How many samples belong in the statistics. */
int series_counted(const struct series *series);
/* The first sample that failed, or null. */
const struct sample *series_failure(const struct series *series);
/* Whether the pictures of this sample are the ones to compare: it passed, and it is the frozen one if there is one. */
bool series_shows(const struct series *series, const struct sample *sample);
/* The first such sample, or null. */
const struct sample *series_pictured(const struct series *series);

extern const struct shape series_shape;
