#include "ci/score/score.h"

#include <math.h>

const char *const category_names[] = {"CORE", "REGRESSION", "FUNCTIONALITY", "ERROR", nullptr};
const char *const score_unit_names[] = {"ms", "ops/sec", "MB", nullptr};
static const char *const status_names[] = {"not_measured", "pass", "fail", nullptr};
static const char *const severity_names[] = {"medium", "high", nullptr};

static bool check_provenance(struct reader *reader, const cJSON *json, void *value)
{
    const struct provenance *provenance = value;
    return (provenance->measured && *provenance->source) ||
           reader_fail(reader, nullptr, "quality must be measured, and name its source");
}

static const struct field provenance_fields[] = {
    {FIELD("source", STRING, provenance, source), "The tools that measure it.", .required = true},
    {FIELD("measured", BOOL, provenance, measured), "Must be true.", .required = true},
};
const struct shape provenance_shape = {SHAPE("provenance", provenance, provenance_fields), .check = check_provenance};

static bool check_target(struct reader *reader, const cJSON *json, void *value)
{
    const struct score_target *target = value;
    if (target->min_mean > target->max_mean)
        return reader_fail(reader, nullptr, "minMean is above maxMean");
    return !isnan(target->max_mean) || !isnan(target->min_mean) ||
           reader_fail(reader, nullptr, "give maxMean or minMean");
}

static const struct field target_fields[] = {
    {FIELD("name", STRING, score_target, name), "METRIC, SCENARIO/METRIC or BENCHMARK/SCENARIO/METRIC.",
     .required = true},
    {FIELD("unit", ENUM, score_target, unit), .choices = score_unit_names, .required = true},
    {FIELD("maxMean", NUMBER, score_target, max_mean), .initial = NAN},
    {FIELD("minMean", NUMBER, score_target, min_mean), .initial = NAN},
    {FIELD("maxCV", NUMBER, score_target, max_variation_percent), "In percent.", .initial = 20, .max = 100},
    {FIELD("weight", NUMBER, score_target, weight), .initial = 1, .min = 0.001, .max = 1000},
};
const struct shape score_target_shape = {SHAPE("target", score_target, target_fields), .check = check_target};

static const struct field category_fields[] = {
    {FIELD("total", INT, category_score, total), .required = true},
    {FIELD("passed", INT, category_score, passed), .required = true},
    {FIELD("pass_rate", NUMBER, category_score, pass_rate), "In percent, as is the next.", .required = true},
    {FIELD("wilson_lower", NUMBER, category_score, wilson_lower)},
    {FIELD("not_passed", STRING, category_score, not_passed), "The first 20.", FIELD_LIST, .sparse = true},
};
static const struct shape category_shape = {SHAPE("category", category_score, category_fields)};

static const struct field behavioral_fields[] = {
    {FIELD("score", NUMBER, behavioral, score), .required = true},
    {FIELD("confidence", INT, behavioral, confidence)},
    {FIELD("categories", OBJECT, behavioral, categories), nullptr, FIELD_MAP, &category_shape, .required = true},
};
static const struct shape behavioral_shape = {SHAPE("behavioral", behavioral, behavioral_fields)};

static const struct field target_score_fields[] = {
    {FIELD(nullptr, OBJECT, target_score, target), .shape = &score_target_shape},
    {FIELD("metric", STRING, target_score, metric), "Its whole name, by which a baseline is matched.",
     .required = true},
    {FIELD("samples", INT, target_score, samples)},
    {FIELD("mean", NUMBER, target_score, mean), .required = true},
    {FIELD("cv", NUMBER, target_score, variation_percent), "In percent."},
    {FIELD("baseline_mean", NUMBER, target_score, baseline_mean), .initial = NAN},
    {FIELD("score", NUMBER, target_score, score)},
};
static const struct shape measured_target_shape = {SHAPE("target", target_score, target_score_fields)};

static const struct field performance_fields[] = {
    {FIELD("score", NUMBER, performance, score), .required = true},
    {FIELD("targets", OBJECT, performance, targets), nullptr, FIELD_LIST, &measured_target_shape, .required = true},
};
static const struct shape performance_shape = {SHAPE("performance", performance, performance_fields)};

static const struct field quality_fields[] = {
    {FIELD("score", NUMBER, quality, score), .required = true},
    {FIELD("provenance", OBJECT, quality, provenance), .shape = &provenance_shape, .required = true},
    {FIELD("mean_complexity", NUMBER, quality, mean_complexity), .required = true},
    {FIELD("max_complexity", NUMBER, quality, max_complexity)},
    {FIELD("most_complex", STRING, quality, most_complex)},
    {FIELD("complexity_score", INT, quality, complexity_score)},
    {FIELD("duplication", NUMBER, quality, duplication), "In percent of the lines.", .required = true},
    {FIELD("duplication_score", INT, quality, duplication_score)},
    {FIELD("coverage", NUMBER, quality, coverage), "In percent of the lines."},
    {FIELD("coverage_score", INT, quality, coverage_score)},
    {FIELD("maintainability", NUMBER, quality, maintainability), "The mean over the functions."},
    {FIELD("maintainability_score", INT, quality, maintainability_score)},
};
static const struct shape quality_shape = {SHAPE("quality", quality, quality_fields)};

static const struct field regression_fields[] = {
    {FIELD("metric", STRING, regression, metric), .required = true},
    {FIELD("severity", ENUM, regression, severity), .choices = severity_names, .required = true},
    {FIELD("baseline", NUMBER, regression, baseline)},
    {FIELD("current", NUMBER, regression, current)},
};
static const struct shape regression_shape = {SHAPE("regression", regression, regression_fields)};

static const struct field score_fields[] = {
    {FIELD("combined_score", NUMBER, score, combined), "Null unless all three parts were measured.", .initial = NAN,
     .required = true, .nullable = true},
    CHECKLIST_FIELDS(score, status_names),
    {FIELD("id", STRING, score, id), .required = true},
    {FIELD("planSha256", STRING, score, plan_sha256)},
    {FIELD("gitCommit", STRING, score, git_commit)},
    {FIELD("behavioral", POINTER, score, behavioral), .shape = &behavioral_shape, .required = true, .nullable = true},
    {FIELD("performance", POINTER, score, performance), .shape = &performance_shape, .required = true,
     .nullable = true},
    {FIELD("code_quality", POINTER, score, quality), .shape = &quality_shape, .required = true, .nullable = true},
    {FIELD("regressions", OBJECT, score, regressions), "Against the baseline.", FIELD_LIST, &regression_shape,
     .required = true},
};
const struct shape score_shape = {SHAPE("score", score, score_fields)};
