/* The bounds that results are held to, as corpus/ reads them. An absent number is NAN. */
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "model/metric.h"

enum bound_direction : int { AT_MOST, AT_LEAST };
extern const char *const bound_direction_names[];

/* In the file, bounds nest in groups such as "stages". Once read, they are flat and named like their metrics. */
struct bound {
    const char *name;
    double warning, failure;
    enum bound_direction direction;
    LIST(struct bound) members;
};

struct relative_bound {
    const char *name;
    double warning_percent, failure_percent;
    enum direction direction;
    LIST(struct relative_bound) members;
};

/* What `ab` gates, and how much slower is too slow. */
struct paired_limits {
    double percent, page_floor_ms;
    string_list metrics; /* patterns; if empty, the headline timings */
};

static inline bool paired_limits_gate(const struct paired_limits *limits, const char *metric)
{
    return limits->metrics.count ? text_is_globbed(metric, &limits->metrics) : metric_is_gated_in_pairs(metric);
}

/* The values to which a scenario's counts may grow against a baseline. */
struct accepted_growth {
    const char *name;
    metric_list counts;
};

/* From this version on, the bounds on counts are meant for those of the exact pass. */
constexpr int EXACT_BUDGETS_VERSION = 3;

struct budgets {
    int schema_version;
    double warning_variation, failure_variation;
    LIST(struct bound) scenarios; /* each one's members are its metrics */
    struct relative_bound relative;
    struct paired_limits paired;
    LIST(struct accepted_growth) accepted;

    const char *file;  /* null if there is none: then only the defaults above apply */
    const cJSON *json; /* as written */
    const char *sha256;
};
