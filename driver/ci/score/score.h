/* The definition-of-done score: its plan, what is measured for it, and the result. Absent numbers are NAN. */
#pragma once

#include "ci/checklist.h"
#include "ci/command_line.h"

enum category : int {
    CATEGORY_NONE = -1,
    CATEGORY_CORE,
    CATEGORY_REGRESSION,
    CATEGORY_FUNCTIONALITY,
    CATEGORY_ERROR,
    CATEGORY_COUNT
};
extern const char *const category_names[];
enum score_unit : int { UNIT_MS, UNIT_OPS, UNIT_MB };
extern const char *const score_unit_names[];
enum record_format : int { RECORDS_TAP, RECORDS_JUNIT };

/* In a command, stands for a fresh file to write to. */
#define OUTPUT_MARK "{output}"

/* A command that leaves a record: in OUTPUT_MARK, in `file`, or else on stdout. */
struct collector {
    struct command_line command;
    const char *file;
    int timeout_seconds;
};

/* Scenarios of a corpus. */
struct selection {
    const char *corpus;
    string_list only;
};

struct category_pattern {
    const char *pattern;
    enum category category;
};

struct suite {
    const char *id;
    struct collector collector;
    enum record_format format;
    struct selection selection; /* instead of a command */
    enum category category;
    LIST(struct category_pattern) patterns;
    int min_tests;
};

struct benchmark {
    const char *id;
    struct selection selection;
    int samples;
};

struct score_target {
    const char *name;
    enum score_unit unit;
    double max_mean, min_mean, max_variation_percent, weight;
};

struct provenance {
    const char *source;
    bool measured;
};

struct quality_plan {
    struct provenance provenance;
    LIST(struct collector) coverage, code;
};

struct score_plan {
    int schema_version;
    const char *id;
    int confidence;
    LIST(struct suite) suites;
    LIST(struct benchmark) benchmarks;
    LIST(struct score_target) targets;
    struct quality_plan *quality;
    const char *file, *folder, *sha256;
};

#define GROUP_FAILED "the group \"%s\" failed outside its tests, so some of them may not have run"

struct test_record {
    const char *name;
    enum check_status status;
};
typedef LIST(struct test_record) test_records;

struct function_facts {
    const char *name;
    double complexity, maintainability;
};

struct file_facts {
    const char *name;
    int lines, duplicated_lines;
};

struct code_facts {
    LIST(struct function_facts) functions;
    LIST(struct file_facts) files;
};

struct category_score {
    const char *name;
    int total, passed;
    double pass_rate, wilson_lower;
    string_list not_passed; /* the first few */
};

struct behavioral {
    double score;
    int confidence;
    LIST(struct category_score) categories; /* indexed by enum category */
};

struct target_score {
    struct score_target target;
    int samples;
    double mean, variation_percent, baseline_mean, score;
    const char *metric; /* BENCHMARK/SCENARIO/METRIC */
};

struct performance {
    double score;
    LIST(struct target_score) targets;
};

struct quality {
    double score;
    struct provenance provenance;
    double mean_complexity, max_complexity, duplication, coverage, maintainability;
    const char *most_complex;
    int complexity_score, duplication_score, coverage_score, maintainability_score;
};

enum severity : int { SEVERITY_MEDIUM, SEVERITY_HIGH };

struct regression {
    const char *metric;
    enum severity severity;
    double baseline, current;
};

struct score {
    struct checklist checklist;
    double combined;
    const char *id, *plan_sha256, *git_commit;
    struct behavioral *behavioral;
    struct performance *performance;
    struct quality *quality;
    LIST(struct regression) regressions;
};

extern const struct shape score_shape, score_target_shape, provenance_shape;
