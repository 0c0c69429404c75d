/* The plan of `bisect`: the first commit, along first parents, that changed what a scenario does. */
#pragma once

#include "plan/paired.h"

/* In the order in which they are looked for. */
enum signal_kind : int { SIGNAL_ANY, SIGNAL_ERRORS, SIGNAL_PIXELS, SIGNAL_COUNTS, SIGNAL_TIME };
extern const char *const signal_names[];

struct bisect_options {
    const char *good, *bad, *build_command;
    enum signal_kind signal;
    struct job_options job;
    struct paired_options paired;
};

struct bisection {
    const char *signal;      /* what was followed, in words; null if the two ends do not differ */
    string_list suspects;    /* commits, oldest first: one, unless some could not be measured */
    struct job *explanation; /* finished: the last good commit against the first bad one, or the two ends */
};

[[nodiscard]] bool plan_bisect(struct arena *arena, const struct corpus *corpus, const struct bisect_options *options,
                               struct bisection *bisection, struct error *error);
