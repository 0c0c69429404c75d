/* What came of holding a scenario against its approved images or against a baseline. */
#pragma once

#include "model/sample.h"

enum pixel_reference : int { AGAINST_APPROVED, AGAINST_BASELINE, AGAINST_SAMPLE, AGAINST_REAL_TIME };

enum pixel_outcome : int {
    PIXELS_SAME, /* within the scenario's tolerances */
    PIXELS_DIFFERENT,
    PIXELS_MISSING,  /* there is no image to compare with */
    PIXELS_FOREIGN,  /* different, but the other image came from another environment */
    PIXELS_UNSTABLE, /* the loads of one build disagree, and all that is steady is the same */
    PIXELS_APPROVED, /* different from the baseline, as the candidate's approved image says it should be */
};

struct pixel_check {
    const char *name; /* a snapshot's; null for the final screenshot */
    enum pixel_reference against;
    enum pixel_outcome outcome;
    const char *expected, *actual, *diff; /* paths in the artifact; any may be null */
    const char *expected_scene;           /* likewise, of an approved image that differs */
    double compared, different, max_delta;
    bool resized;
    box_list regions;
    int region_count;
    const char *note; /* the approved image's file, or what differs between the environments */
};
typedef LIST(struct pixel_check) pixel_check_list;

/* Such as "1,204 pixels (0.12%) differ, by up to 38 levels, in 2 regions: 40x12 at 100,200; ...". */
const char *pixel_check_describe(struct arena *arena, const struct pixel_check *check);

enum verdict : int { VERDICT_NONE, VERDICT_WITHIN, VERDICT_FASTER, VERDICT_SAME_WORK, VERDICT_UNSURE, VERDICT_SLOWER };
extern const char *const verdict_names[];

/* How a metric moved. Percentages are of the old value, and positive if the number grew. Absent numbers are NAN. */
struct change {
    const char *name;
    double old, new, percent;
    /* From pairs of samples: */
    double low_percent, high_percent, limit_percent, detectable_percent;
    int pairs;
    enum verdict verdict;
    bool gated;
    bool points_past_limit; /* the estimate is past the limit, by more than chance readily explains */
    bool in_some_loads;     /* and yet the median pair is within it */
};
typedef LIST(struct change) change_list;

/* The percentage from `old` to `new`. That of pairs is an estimate of its own, and differs from it. */
double change_of_medians(const struct change *change);
/* Such as "drawCalls went from 66 to 75 (+13.6%)". If pairs gave an estimate, that follows. */
const char *change_describe(struct arena *arena, const struct change *change, const char *unit);

enum finding_kind : int {
    FINDING_ERROR,
    FINDING_EXPECTATION,
    FINDING_COUNT,
    FINDING_SHADER,
    FINDING_RESOURCE,
    FINDING_WEBGL
};

/* Something that changed between two builds, and may explain a regression. */
struct finding {
    enum finding_kind kind;
    const char *text;
    const char *detail; /* a shader's source diff, or null */
    bool is_edit;       /* that diff is against an earlier version of the shader */
};
typedef LIST(struct finding) finding_list;

extern const struct shape pixel_check_shape, change_shape, finding_shape;
