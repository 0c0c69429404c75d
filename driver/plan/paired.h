/* The plan of `ab`: two builds measured in turns, for as long as the evidence needs. */
#pragma once

#include "plan/build.h"
#include "plan/job.h"

struct paired_options {
    int seed;
    double max_seconds;     /* for each scenario */
    int max_pairs;          /* 0 for as many as the rule wants */
    bool measure_identical; /* even if both builds serve the same bytes */
    bool exact_only;        /* times are not judged; only a scenario without an exact pass gets pairs */
    bool always_times;      /* even if the exact pass has failed the new build */
    bool release;           /* the release gate's fresh browsers and first five runs */
};

[[nodiscard]] bool plan_paired(struct job *job, const struct build *old, const struct build *new,
                               const struct paired_options *options, struct error *error);
