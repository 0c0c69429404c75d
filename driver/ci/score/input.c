#include "ci/score/input.h"

#include <math.h>
#include <string.h>

#include "base/digest.h"
#include "base/path.h"
#include "base/text.h"

static const char *const format_names[] = {"tap", "junit", nullptr};

static const struct field collector_fields[] = {
    {FIELD("command", OBJECT, collector, command),
     "It runs in the plan's folder, and writes to " OUTPUT_MARK " or to stdout.", .shape = &command_line_shape},
    {FIELD("file", STRING, collector, file), "Or the file that it writes."},
    {FIELD("timeoutSeconds", INT, collector, timeout_seconds), .initial = 1800, .min = 1, .max = 86400},
};
static const struct shape command_part_shape = {SHAPE("collector", collector, collector_fields)};

static bool check_collector(struct reader *reader, const cJSON *json, void *value)
{
    return json_get(json, "command") ||
           reader_fail(reader, nullptr, "the key \"command\" is missing: results from elsewhere are not accepted");
}
static const struct shape collector_shape = {SHAPE("collector", collector, collector_fields), .check = check_collector};

static const struct field selection_fields[] = {
    {FIELD("corpus", STRING, selection, corpus), "A corpus to run."},
    {FIELD("only", STRING, selection, only), "Patterns for its scenarios.", FIELD_LIST},
};
static const struct shape selection_shape = {SHAPE("selection", selection, selection_fields)};

/* It names a folder of the output. */
static bool check_id(struct reader *reader, const char *id)
{
    return (*id != '.' && !strchr(id, '/')) ||
           reader_fail(reader, "id", "an id has no slash, and does not begin with a dot");
}

static bool check_suite(struct reader *reader, const cJSON *json, void *value)
{
    const struct suite *suite = value;
    if (!suite->selection.corpus == !json_get(json, "command") ||
        !json_get(json, "command") != !json_get(json, "format"))
        return reader_fail(reader, nullptr, "give either a command with its format, or a corpus");
    return check_id(reader, suite->id) && (suite->category != CATEGORY_NONE || suite->patterns.count ||
                                           reader_fail(reader, nullptr, "give a category, or categories"));
}

static const struct field suite_fields[] = {
    {FIELD("id", STRING, suite, id), .required = true},
    {FIELD(nullptr, OBJECT, suite, collector), .shape = &command_part_shape},
    {FIELD("format", ENUM, suite, format), .choices = format_names},
    {FIELD(nullptr, OBJECT, suite, selection), .shape = &selection_shape},
    {FIELD("categories", ENUM, suite, patterns), "By a pattern for the test's name; the first that matches counts.",
     FIELD_MAP, .choices = category_names},
    {FIELD("category", ENUM, suite, category), "Of all other tests.", .choices = category_names,
     .initial = CATEGORY_NONE},
    {FIELD("minTests", INT, suite, min_tests), "With fewer, the suite is rejected.", .initial = 1, .min = 1,
     .max = 1e9},
};
static const struct shape suite_shape = {SHAPE("suite", suite, suite_fields), .check = check_suite};

static bool check_benchmark(struct reader *reader, const cJSON *json, void *value)
{
    const struct benchmark *benchmark = value;
    return check_id(reader, benchmark->id) &&
           (benchmark->selection.corpus || reader_fail(reader, nullptr, "the key \"corpus\" is missing"));
}

static const struct field benchmark_fields[] = {
    {FIELD("id", STRING, benchmark, id), .required = true},
    {FIELD(nullptr, OBJECT, benchmark, selection), .shape = &selection_shape},
    {FIELD("samples", INT, benchmark, samples), .initial = LEAST_SAMPLES, .min = LEAST_SAMPLES, .max = 100000},
};
static const struct shape benchmark_shape = {SHAPE("benchmark", benchmark, benchmark_fields), .check = check_benchmark};

static bool check_quality(struct reader *reader, const cJSON *json, void *value)
{
    const struct quality_plan *quality = value;
    return (quality->coverage.count && quality->code.count) ||
           reader_fail(reader, nullptr, "coverage and code each need a collector");
}

static const struct field quality_fields[] = {
    {FIELD("provenance", OBJECT, quality_plan, provenance), .shape = &provenance_shape, .required = true},
    {FIELD("coverage", OBJECT, quality_plan, coverage), "Commands that write lcov.", FIELD_LIST, &collector_shape,
     .required = true},
    {FIELD("code", OBJECT, quality_plan, code), "Commands that write code-facts.", FIELD_LIST, &collector_shape,
     .required = true},
};
static const struct shape quality_shape = {SHAPE("quality", quality_plan, quality_fields), .check = check_quality};

static bool check_plan(struct reader *reader, const cJSON *json, void *value)
{
    const struct score_plan *plan = value;
    if (plan->confidence != 95 && plan->confidence != 99)
        return reader_fail(reader, "confidence", "expected 95 or 99");
    if (!plan->benchmarks.count && !plan->targets.count)
        return true;
    return CHECK_IDS(reader, "suites", plan->suites) && CHECK_IDS(reader, "benchmarks", plan->benchmarks) &&
           CHECK_IDS(reader, "targets", plan->targets) &&
           (plan->quality || reader_fail(reader, nullptr, "the key \"quality\" is missing"));
}

static const struct field plan_fields[] = {
    VERSION_FIELD(score_plan),
    {FIELD("id", STRING, score_plan, id), "The package.", .required = true},
    {FIELD("confidence", INT, score_plan, confidence), "Of the Wilson bounds: 95 or 99.", .initial = 95},
    {FIELD("suites", OBJECT, score_plan, suites), nullptr, FIELD_LIST, &suite_shape},
    {FIELD("benchmarks", OBJECT, score_plan, benchmarks), "Without any, the package is not_measured.", FIELD_LIST,
     &benchmark_shape},
    {FIELD("targets", OBJECT, score_plan, targets), nullptr, FIELD_LIST, &score_target_shape},
    {FIELD("quality", POINTER, score_plan, quality), .shape = &quality_shape},
};
const struct shape score_plan_shape = {SHAPE("score-plan", score_plan, plan_fields), .check = check_plan};

static const struct field function_fields[] = {
    {FIELD("name", STRING, function_facts, name), .required = true},
    {FIELD("complexity", NUMBER, function_facts, complexity), "Cyclomatic.", .min = 1, .max = 1e6, .required = true},
    {FIELD("maintainability", NUMBER, function_facts, maintainability), "The maintainability index.", .max = 171,
     .required = true},
};
static const struct shape function_shape = {SHAPE("function", function_facts, function_fields)};

static bool check_file(struct reader *reader, const cJSON *json, void *value)
{
    const struct file_facts *file = value;
    return file->duplicated_lines <= file->lines ||
           reader_fail(reader, "duplicatedLines", "this is more than its lines");
}

static const struct field file_fields[] = {
    {FIELD("name", STRING, file_facts, name), .required = true},
    {FIELD("lines", INT, file_facts, lines), .max = 1e9, .required = true},
    {FIELD("duplicatedLines", INT, file_facts, duplicated_lines), .max = 1e9, .required = true},
};
static const struct shape file_shape = {SHAPE("file", file_facts, file_fields), .check = check_file};

static const struct field facts_fields[] = {
    {FIELD("functions", OBJECT, code_facts, functions), nullptr, FIELD_LIST, &function_shape},
    {FIELD("files", OBJECT, code_facts, files), nullptr, FIELD_LIST, &file_shape},
};
const struct shape code_facts_shape = {SHAPE("code-facts", code_facts, facts_fields)};

struct score_plan *score_plan_open(struct arena *arena, const char *path, struct error *error)
{
    const cJSON *json = nullptr;
    struct score_plan *plan = shape_read_file(arena, &score_plan_shape, path, &json, error);
    if (plan) {
        plan->file = path;
        plan->folder = path_folder(arena, path);
        plan->sha256 = digest_json(arena, json);
    }
    return plan;
}

const struct score *score_baseline_open(struct arena *arena, const char *path, const struct score_plan *plan,
                                        struct error *error)
{
    path = path_is_folder(path) ? path_join(arena, path, SCORE_FILE) : path;
    const struct score *score = shape_read_file(arena, &score_shape, path, nullptr, error);
    if (score && !text_equal(score->id, plan->id))
        error_set(error, ERROR_INPUT, "%s: $.id: this is a score of \"%s\", not of \"%s\"", path, score->id, plan->id);
    else if (score && !(score->behavioral && score->performance && score->quality))
        error_set(error, ERROR_INPUT, "%s: a baseline needs all three parts measured", path);
    else
        return score;
    return nullptr;
}
