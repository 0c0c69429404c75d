/* Everything that a run found: the contents of report.json, from which every view is made. */
#pragma once

#include "base/table.h"
#include "model/budgets.h"
#include "model/environment.h"
#include "model/pixel_rules.h"
#include "model/series.h"

enum { REPORT_SCHEMA_VERSION = 2 };

/* In rising order of rank. */
enum level { LEVEL_NOT_APPLICABLE, LEVEL_PASS, LEVEL_WARNING, LEVEL_NOT_COMPARED, LEVEL_FAILURE };
extern const char *const level_names[];

/* One verdict of one gate. Absent numbers are NAN. */
struct item {
    const char *scenario_id; /* NULL if it concerns the whole run */
    const char *gate, *metric;
    enum level level;
    double actual, warning, failure;
    const char *message;
};

struct result {
    const char *id, *sha256;
    bool is_command;
    double duration_ms; /* how long all its samples took */
    struct pixel_rules pixels;
    struct series series;
};

struct methodology {
    int warmup_runs, measurement_runs;
    const char *cache;
    bool cross_sdk_comparable;
};

struct corpus_identity {
    const char *id, *sha256, *budgets_sha256;
    const char *path, *folder; /* relative to where the run was started */
};

struct report {
    int schema_version;
    const char *generator, *generated_at, *git_commit, *command;
    struct methodology methodology;
    struct corpus_identity corpus;
    struct environment environment;
    LIST(struct result) results;
    string_list left_out;
    pair_list shader_sources;
    bool safe;
    string_list unsafe_paths;
    enum level level;
    bool strict;
    LIST(struct item) items;
};

/* What an item of this level means for the whole: with --strict, a warning fails. */
enum level report_effect(const struct report *report, enum level level);
/* Adds a verdict and raises the report's level to it. The returned item has no numbers yet. */
struct item *report_add(struct arena *arena, struct report *report, const char *scenario_id, const char *gate,
                        enum level level, const char *format, ...) __attribute__((format(printf, 6, 7)));

extern const struct shape report_shape;
