/* The samples of one scenario on one build, and what they have in common. */
#pragma once

#include "model/sample.h"

enum summary_source : int { FROM_SAMPLES, FROM_EXACT_PASS, FROM_INEXACT_PASS };

struct summary {
    const char *name;
    struct metric_info info;
    int count;
    double median, p95, mean, min, max, variation;
    enum summary_source source;
};
typedef LIST(struct summary) summary_list;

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

/* The times of one step on pages that were kept open. */
struct open_page_times {
    const char *name; /* a metric's */
    number_list values;
};

struct series {
    sample_list samples; /* the timed ones; if there are none, a copy of an exact pass */
    sample_list passes;  /* the exact pass, and a second if it had to be confirmed */
    bool is_exact_off;
    LIST(struct open_page_times) open_page_times;
    summary_list summary;
    summary_list timed_counts; /* what the timed samples gave for the counts that come from the exact pass */
    string_list unmeasured;    /* the times that were left out */
    string_list pass_times;    /* the times that the exact pass would have had; not stored */
    bool passed;
    const cJSON *invariants; /* as the latest sample reported them */
    LIST(struct resource) resources;
    LIST(struct shader) shaders;
    module_list modules;        /* of the scripts that ran; the largest first */
    function_work_list profile; /* in milliseconds, if a difference called for a CPU profile */
    const cJSON *webgl;
    const char *runtime; /* a command's program and its version */
    struct timeline *timeline;
};

/* Whether every sample of the series gave the same value, and there are enough to tell. */
bool summary_is_steady(const struct summary *summary);
/* How many samples belong in the statistics. */
int series_counted(const struct series *series);
/* How many of those ran in real time. */
int series_timed(const struct series *series);

enum inexactness series_inexactness(const struct series *series);

/* The first pass or sample that failed, or null. */
const struct sample *series_failure(const struct series *series);

/* The samples whose pictures are the ones to compare: the exact passes, unless there is none or `in_real_time`. Those
 * that failed are among them. */
sample_list series_exhibits(const struct series *series, bool in_real_time);

/* The first of those that passed, or null. */
const struct sample *series_pictured(const struct series *series);

/* The path of the fullest scene of the picture with that name and path, or null. */
const char *series_scene_of(const struct series *series, const char *name, const char *path);

/* What an expectation saw, if every sample that got so far saw the same; else null. */
const struct expectation *series_steady_expectation(const struct series *series, size_t index);

/* A metric as it was in real time, or null. */
const struct summary *series_real_time(const struct series *series, const char *name);

/* A metric of two series, taken in the same way; either is null if its series has none such. */
struct summary_pair {
    const struct summary *old, *new;
};
struct summary_pair series_like_with_like(const struct series *old, const struct series *new, const char *name);

extern const struct shape series_shape;
