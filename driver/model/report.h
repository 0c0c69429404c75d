/* Everything that a run found: the contents of report.json, from which every view is made. */
#pragma once

#include "base/table.h"
#include "model/budgets.h"
#include "model/comparison.h"
#include "model/environment.h"
#include "model/pixel_rules.h"
#include "model/sample_evidence.h"
#include "model/series.h"

constexpr int REPORT_SCHEMA_VERSION = 2;
/* Every report names it, and is known as ours by it. */
#define REPORT_GENERATOR "framegate " FRAMEGATE_VERSION

/* In rising order of rank. */
enum level : int { LEVEL_NOT_APPLICABLE, LEVEL_PASS, LEVEL_WARNING, LEVEL_NOT_COMPARED, LEVEL_FAILURE };
extern const char *const level_names[];

enum gate : int {
    GATE_RUN,
    GATE_INVARIANT,
    GATE_BUDGET,
    GATE_VARIABILITY,
    GATE_SNAPSHOT,
    GATE_PIXELS,
    GATE_RELATIVE,
    GATE_SAFETY,
    GATE_REFERENCES,
    GATE_EXACT,
};
extern const char *const gate_names[];

/* One verdict of one gate. Absent numbers are NAN. */
struct item {
    const char *scenario_id; /* null if it concerns the whole run */
    enum gate gate;
    const char *metric;
    enum level level;
    double actual, warning, failure;
    const char *message;
};

struct film_frame {
    const char *path;
    double at_ms, progress;
};

/* From the untimed pass of --trace. */
struct trace {
    const char *events, *profile; /* paths in the artifact */
    LIST(struct film_frame) filmstrip;
};

/* How a scenario stands to its baseline. */
enum pairing : int {
    PAIRING_NONE,      /* there is no baseline at all */
    PAIRING_STORED,    /* measured at another time */
    PAIRING_PAIRED,    /* measured in turns */
    PAIRING_IDENTICAL, /* both builds served the same bytes */
    PAIRING_NEW,       /* the baseline lacks the scenario */
    PAIRING_REDEFINED, /* the baseline ran another definition of it */
};

struct result {
    const char *id, *sha256;
    bool is_command;
    bool is_finished;   /* in a run: all its samples are taken and checked */
    double duration_ms; /* how long all its samples took */
    struct pixel_rules pixels;
    struct series series;
    pixel_check_list pixel_checks;
    struct trace *trace;
    struct sample_evidence evidence;

    /* If it was compared: */
    struct series *baseline;
    enum pairing pairing;
    change_list changes;
    finding_list findings;
    string_list causes; /* the largest first */
};

struct methodology {
    int warmup_runs, measurement_runs;
    const char *cache;
    int seed;
    bool quick;
    bool cross_sdk_comparable;
};

struct corpus_identity {
    const char *id, *sha256, *budgets_sha256;
    const char *path, *folder; /* relative to where the run was started */
};

/* What the candidate was compared with. */
struct baseline {
    const char *label, *generated_at, *git_commit;
    int schema_version;
    struct corpus_identity corpus;
    struct environment environment;
    string_list differences; /* why timings cannot be compared */
};

constexpr int MAX_SHARDS = 1000;

struct shard {
    int index, count;        /* the first is 1 */
    const char *plan_sha256; /* of which scenario went to which shard */
};

enum eligibility : int { ELIGIBLE, UNAVAILABLE, NOT_COMPARABLE, ELIGIBILITY_COUNT };

/* How many SDKs of a reference corpus could be compared. */
struct availability {
    const char *id, *sha256;
    int counts[ELIGIBILITY_COUNT];
};

struct report {
    int schema_version;
    const char *generator, *generated_at, *git_commit, *command;
    struct methodology methodology;
    struct corpus_identity corpus;
    struct environment environment;
    const char *label; /* of the candidate, if there is a baseline */
    struct baseline *baseline;
    struct shard *shard;
    LIST(struct environment) shard_environments; /* of a merged report */
    struct availability *references;
    LIST(struct result) results;
    string_list left_out;
    pair_list shader_sources;
    bool safe;
    string_list unsafe_paths;
    enum level level;
    bool strict;
    bool is_release_gate; /* whatever is short of a pass fails */
    LIST(struct item) items;
};

/* The environment that a result came from: in a merged report, its shard's. */
const struct environment *report_environment_of(const struct report *report, const struct result *result);
/* Calls `visit` for each file of the artifact that the result names, until it is false. The path and the hash may be
 * null. */
typedef bool file_visitor(void *context, const char **path, const char *sha256, const char *extension);
bool result_visit_files(struct result *result, file_visitor *visit, void *context);
/* What an item of this level means for the whole: with --strict, a warning fails. */
enum level report_effect(const struct report *report, enum level level);
/* Adds a verdict and raises the report's level to it. The returned item has no numbers yet. */
[[gnu::format(printf, 6, 7)]] struct item *report_add(struct arena *arena, struct report *report,
                                                      const char *scenario_id, enum gate gate, enum level level,
                                                      const char *format, ...);

extern const struct shape report_shape, result_shape, availability_shape;
