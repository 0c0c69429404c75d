/* What one page load or one run of a command gave. */
#pragma once

#include "base/box.h"
#include "model/fault.h"
#include "model/metric.h"
#include "model/scene.h"

/* A PNG in the artifact. */
struct picture {
    const char *name; /* a snapshot's */
    const char *path, *sha256, *pixel_sha256;
    int width, height;
    box_list masks;         /* in the image's pixels */
    const char *mask_rules; /* a hash of the scenario's masks; null if it has none */
    bool blank;
    const char *scene; /* in an exact pass, the path of what it was made of */
};
typedef LIST(struct picture) picture_list;

struct canvas_state {
    const char *label, *kind;
    int width, height;
    double first_frame_ms;
};

struct expectation {
    const char *of;
    const cJSON *saw;
    bool passed;
};

struct step_record {
    const char *name;
    double start_ms;
    metric_list counts;
};

/* How much one function did, with the unnamed ones within it. */
struct function_work {
    struct origin origin; /* its busiest line */
    double amount;        /* in blocks, milliseconds or calls, as its list says */
};
typedef LIST(struct function_work) function_work_list;

/* A list has at most this many of the user's functions, and as many of packages. The busiest comes first. */
constexpr int MAX_LISTED_FUNCTIONS = 100;

/* Why an exact pass had to follow real time. */
enum inexactness : int {
    INEXACT_NOT,
    INEXACT_NO_PROC,
    INEXACT_NEVER_IDLE,
    INEXACT_STREAM,
    INEXACT_VIDEO,
    INEXACT_SLOW_RESPONSE
};

enum side : int { SIDE_NONE, SIDE_OLD, SIDE_NEW };

struct sample {
    bool warmup;    /* kept only if it failed */
    bool exact;     /* an exact pass */
    bool kept_open; /* it took a step again and again, and is kept only if it failed */
    bool frozen;    /* in a report of 0.1.0: an untimed pass of a scenario with `freeze` */
    bool passed;
    enum side side;
    int pair;
    int environment; /* 0 for the report's own; else the shard's number */
    metric_list metrics;
    fault_list errors[FAULT_KIND_COUNT];
    int failed_step; /* counted from 1; 0 if none */
    struct picture *screenshot;
    picture_list snapshots;
    LIST(struct canvas_state) canvases;
    LIST(struct expectation) expectations;
    string_list dialogs;
    bool animated;
    bool is_covered;   /* at the end, no pixel of a canvas could be seen */
    bool appears_late; /* the load showed no frame; not stored */
    LIST(struct step_record) steps;
    /* Of an exact pass: */
    enum inexactness inexact;
    function_work_list functions;      /* in blocks */
    metric_list packages;              /* the blocks that ran in each */
    function_work_list frame_requests; /* if it is animated: who asked for its last frames, in calls */
    double waited_ms;                  /* how long its scripts spun on the clock; not stored */
    const char *flicker_step;          /* the first step that flickered */
    string_list flicker_pictures;      /* paths: before that step, the frames that lack something, and after it */
    drawer_list drawers;
    string_list requested; /* not stored */
    bool works_late;       /* timers did something of note just after its journey; not stored */
};
typedef LIST(struct sample) sample_list;

/* Whether the sample's metrics belong in the statistics. */
bool sample_counts(const struct sample *sample);
/* Counts a repeat of a fault instead of adding it again. The strings are copied, and must be redacted already. */
void sample_add_fault(struct arena *arena, struct sample *sample, enum fault_kind kind, struct fault added);
bool sample_has_faults(const struct sample *sample);
/* Describes the fault that is most likely the cause. Accepts null. */
const char *sample_first_fault(struct arena *arena, const struct sample *sample);

extern const struct shape sample_shape, picture_shape, function_work_shape;
