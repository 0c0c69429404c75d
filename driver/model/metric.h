/* Metrics are known by name; the name's ending gives the unit, the direction and the kind. */
#pragma once

#include "base/list.h"

/* One refresh of a 60 Hz screen: page timings cannot be finer than this. */
constexpr double FRAME_MS = 1000.0 / 60;

enum direction : int { DIRECTION_UNSTATED = -1, LOWER_IS_BETTER, HIGHER_IS_BETTER };
extern const char *const direction_names[];

/* A time, or a rate, depends on the machine's speed. A count does not. */
enum metric_kind : int { METRIC_TIME, METRIC_COUNT };
extern const char *const metric_kind_names[];

struct metric_info {
    const char *unit;
    enum direction direction;
    enum metric_kind kind;
};

struct metric {
    const char *name;
    double value;
};
typedef LIST(struct metric) metric_list;

struct metric_info metric_describe(const char *name);
/* Whether the unit is a time or a rate. */
bool metric_unit_is_timed(const char *unit);
/* Whether it is one of the timings that a person waits for: first frame, settling, a timed step, a command. */
bool metric_is_headline(const char *name);
/* The endings of the times that `ab` takes of a step with `undo`: the first on a page, and the later ones. */
#define COLD_LATENCY ".coldLatencyMs"
#define WARM_LATENCY ".warmLatencyMs"
bool metric_is_of_open_pages(const char *name);
/* Whether it is blockingTimeMs or longestTaskMs. Those jump from 0 when a task passes 50 ms, so in a comparison less
 * than the floor counts as the floor, and they must grow by both the floor and the percentage. */
bool metric_is_blocking(const char *name);
constexpr int BLOCKING_FLOOR_MS = 100;
constexpr int BLOCKING_LIMIT_PERCENT = 50;
/* Whether `ab` gates it unless the budget file names others. */
bool metric_is_gated_in_pairs(const char *name);
/* The unit of a coefficient of variation, which reads as "±36.9%". */
#define VARIATION_UNIT "±"
/* Such as "412 ms", "1.2 MB" or "1,391". */
const char *metric_format(struct arena *arena, double value, const char *unit);

/* Adds to the metric, which starts at 0. The name is copied. */
void metric_add(struct arena *arena, metric_list *metrics, const char *name, double value);
