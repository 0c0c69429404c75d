/* What the explainers of one scenario work from, and where they put what they find. */
#pragma once

#include "model/report.h"

/* Causes are listed by size. A size is one of these ranks, or what inquiry_weight gives, plus a share from 0 to 1. */
constexpr double RANK_SUSPECT = 0; /* it changed too, but is not shown to be the cause */
constexpr double RANK_WARNING = 2;
constexpr double RANK_FAILURE = 4;
constexpr double RANK_ROOT = 6; /* the rest tends to follow from it: an exception, a page that never rests */

/* What accounts for less of a growth than this is not named. */
constexpr double LEAST_SHARE = 0.2;

struct cause {
    const char *text;
    double size;
};

struct inquiry {
    struct arena *arena; /* is freed after the inquiry */
    const struct result *result;
    const struct series *old, *new; /* `old` is null if there is no baseline to compare with */
    struct scene_files scenes;
    LIST(struct item) items; /* the scenario's warnings and failures */
    LIST(struct cause) causes;
    bool names_minified_code;
};

/* The rank of the worst verdict on a metric such as "drawCalls", for the journey, a step or a frame. 0 if none warns.
 */
double inquiry_weight(const struct inquiry *inquiry, const char *metric);
/* The same for the verdicts on snapshots and screenshots. */
double inquiry_pixel_weight(const struct inquiry *inquiry);

/* By how much such a count grew: the most that the journey or any step with a verdict on it shows. */
double inquiry_growth(const struct inquiry *inquiry, const char *metric);

/* The words for a place in a sentence. If it is minified, the causes end with how to get better. */
const char *inquiry_name(struct inquiry *inquiry, const struct origin *origin);

/* A sentence on one line, without a full stop, that begins with what it blames. */
[[gnu::format(printf, 3, 4)]] void inquiry_add_cause(struct inquiry *inquiry, double size, const char *format, ...);
/* The same for what is not shown to be a cause. It gets "possibly " in front, and comes after all causes. */
[[gnu::format(printf, 3, 4)]] void inquiry_add_suspect(struct inquiry *inquiry, double share, const char *format, ...);
