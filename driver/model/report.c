#include "model/report.h"

#include <math.h>

const char *const level_names[] = {"n/a", "pass", "warning", "not-compared", "failure", nullptr};
const char *const gate_names[] = {"run",      "invariant", "budget",     "variability", "snapshot", "pixels",
                                  "relative", "safety",    "references", "exact",       nullptr};
const char *const bound_direction_names[] = {"at-most", "at-least", nullptr};

const struct environment *report_environment_of(const struct report *report, const struct result *result)
{
    size_t shard = result->series.samples.count ? (size_t)result->series.samples.items[0].environment : 0;
    return shard && shard <= report->shard_environments.count ? &report->shard_environments.items[shard - 1]
                                                              : &report->environment;
}

static bool visit_picture_files(struct picture *picture, file_visitor *visit, void *context)
{
    return visit(context, &picture->path, picture->sha256, "png") &&
           visit(context, &picture->scene, nullptr, SCENE_EXTENSION);
}

static bool visit_sample_files(sample_list *samples, file_visitor *visit, void *context)
{
    bool ok = true;
    FOR_EACH (sample, *samples) {
        ok = ok && (!sample->screenshot || visit_picture_files(sample->screenshot, visit, context));
        FOR_EACH (path, sample->flicker_pictures)
            ok = ok && visit(context, path, nullptr, "png");
        FOR_EACH (picture, sample->snapshots)
            ok = ok && visit_picture_files(picture, visit, context);
    }
    return ok;
}

static bool visit_series_files(struct series *series, file_visitor *visit, void *context)
{
    return visit_sample_files(&series->passes, visit, context) && visit_sample_files(&series->samples, visit, context);
}

bool result_visit_files(struct result *result, file_visitor *visit, void *context)
{
    bool ok = visit_series_files(&result->series, visit, context) &&
              (!result->baseline || visit_series_files(result->baseline, visit, context));
    FOR_EACH (check, result->pixel_checks)
        ok = ok && visit(context, &check->expected, nullptr, "png") && visit(context, &check->actual, nullptr, "png") &&
             visit(context, &check->diff, nullptr, "png") &&
             visit(context, &check->expected_scene, nullptr, SCENE_EXTENSION);
    struct trace *trace = result->trace;
    if (!trace)
        return ok;
    FOR_EACH (frame, trace->filmstrip)
        ok = ok && visit(context, &frame->path, nullptr, "jpg");
    return ok && visit(context, &trace->events, nullptr, "trace.json") &&
           visit(context, &trace->profile, nullptr, "cpuprofile");
}

enum level report_effect(const struct report *report, enum level level)
{
    return report->strict && level == LEVEL_WARNING ? LEVEL_FAILURE : level;
}

struct item *report_add(struct arena *arena, struct report *report, const char *scenario_id, enum gate gate,
                        enum level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct item *item = PUSH(arena, report->items);
    *item = (struct item){scenario_id, gate, nullptr, level, NAN, NAN, NAN, arena_vprintf(arena, format, arguments)};
    va_end(arguments);
    if (report_effect(report, level) > report->level)
        report->level = report_effect(report, level);
    return item;
}

static const struct field item_fields[] = {
    {FIELD("scenarioId", STRING, item, scenario_id), "Absent if it concerns the whole run."},
    {FIELD("gate", ENUM, item, gate), .choices = gate_names, .required = true},
    {FIELD("metric", STRING, item, metric)},
    {FIELD("level", ENUM, item, level), .choices = level_names, .required = true},
    {FIELD("actual", NUMBER, item, actual), .initial = NAN},
    {FIELD("warning", NUMBER, item, warning), .initial = NAN},
    {FIELD("failure", NUMBER, item, failure), .initial = NAN},
    {FIELD("message", STRING, item, message), .required = true},
};
static const struct shape item_shape = {SHAPE("item", item, item_fields)};

static const struct field film_fields[] = {
    {FIELD("path", STRING, film_frame, path), "A JPEG in the artifact.", .required = true},
    {FIELD("atMs", NUMBER, film_frame, at_ms)},
    {FIELD("progress", NUMBER, film_frame, progress), "From 0 for the first frame to 1 for the last."},
};
static const struct shape film_shape = {SHAPE("filmFrame", film_frame, film_fields)};

static const struct field trace_fields[] = {
    {FIELD("events", STRING, trace, events), "A Chrome trace in the artifact."},
    {FIELD("profile", STRING, trace, profile), "A CPU profile of the main thread."},
    {FIELD("filmstrip", OBJECT, trace, filmstrip), nullptr, FIELD_LIST, &film_shape},
};
static const struct shape trace_shape = {SHAPE("trace", trace, trace_fields)};

static const char *const pairing_names[] = {"none", "stored",    "paired", "identical-inputs",
                                            "new",  "redefined", nullptr};

static const struct field result_fields[] = {
    {FIELD("id", STRING, result, id), .required = true},
    {FIELD("sha256", STRING, result, sha256), "Of the scenario's definition.", .required = true},
    {FIELD("command", BOOL, result, is_command), "It runs a command, not a page.", .sparse = true},
    {FIELD("durationMs", NUMBER, result, duration_ms), "How long all its samples took."},
    {FIELD("pixels", OBJECT, result, pixels), "How strictly its images are compared.", .shape = &pixel_rules_shape},
    {FIELD("pixelChecks", OBJECT, result, pixel_checks), nullptr, FIELD_LIST, &pixel_check_shape, .sparse = true},
    {FIELD("pairing", ENUM, result, pairing), "How it stands to the baseline.", .choices = pairing_names,
     .sparse = true},
    {FIELD("changes", OBJECT, result, changes), "By metric.", FIELD_MAP, &change_shape, .sparse = true},
    {FIELD("findings", OBJECT, result, findings), "What else changed.", FIELD_LIST, &finding_shape, .sparse = true},
    {FIELD("causes", STRING, result, causes), "Why it fails or warns, in the page's own terms: the largest first.",
     FIELD_LIST, .sparse = true},
    {FIELD("trace", POINTER, result, trace), .shape = &trace_shape},
    {FIELD("sampleEvidence", OBJECT, result, evidence), .shape = &sample_evidence_shape},
    {FIELD(nullptr, OBJECT, result, series), .shape = &series_shape},
    {FIELD("baseline", POINTER, result, baseline), "The old build's samples.", .shape = &series_shape},
};
const struct shape result_shape = {SHAPE("scenario", result, result_fields)};

static const struct field methodology_fields[] = {
    {FIELD("warmupRuns", INT, methodology, warmup_runs), "The corpus's default; a scenario may differ."},
    {FIELD("measurementRuns", INT, methodology, measurement_runs), "0 if the evidence decided, as in ab."},
    {FIELD("seed", INT, methodology, seed), "Of the order within pairs.", .sparse = true},
    {FIELD("quick", BOOL, methodology, quick), "Scenarios ran side by side, and no time was measured.", .sparse = true},
    {FIELD("cache", STRING, methodology, cache)},
    {FIELD("crossSdkComparable", BOOL, methodology, cross_sdk_comparable), "Always false."},
};
static const struct shape methodology_shape = {SHAPE("methodology", methodology, methodology_fields)};

static const struct field corpus_fields[] = {
    {FIELD("id", STRING, corpus_identity, id), .required = true},
    {FIELD("sha256", STRING, corpus_identity, sha256), "Of the definition of the work and its declared data.",
     .required = true},
    {FIELD("budgetsSha256", STRING, corpus_identity, budgets_sha256)},
    {FIELD("path", STRING, corpus_identity, path), "The corpus file, relative to where the run was started."},
    {FIELD("folder", STRING, corpus_identity, folder), "What its paths are relative to."},
};
static const struct shape identity_shape = {SHAPE("corpus", corpus_identity, corpus_fields)};

static const struct field baseline_fields[] = {
    {FIELD("label", STRING, baseline, label), "As it was named on the command line."},
    {FIELD("schemaVersion", INT, baseline, schema_version)},
    {FIELD("generatedAt", STRING, baseline, generated_at)},
    {FIELD("gitCommit", STRING, baseline, git_commit)},
    {FIELD("corpus", OBJECT, baseline, corpus), .shape = &identity_shape},
    {FIELD("environment", OBJECT, baseline, environment), .shape = &environment_shape},
    {FIELD("differences", STRING, baseline, differences), "Why timings cannot be compared; empty if they can.",
     FIELD_LIST},
};
static const struct shape baseline_shape = {SHAPE("baseline", baseline, baseline_fields)};

static bool check_shard(struct reader *reader, const cJSON *json, void *value)
{
    const struct shard *shard = value;
    return shard->index <= shard->count || reader_fail(reader, "index", "this is above the count");
}

static const struct field shard_fields[] = {
    {FIELD("index", INT, shard, index), .required = true, .min = 1, .max = MAX_SHARDS},
    {FIELD("count", INT, shard, count), .required = true, .min = 1, .max = MAX_SHARDS},
    {FIELD("planSha256", STRING, shard, plan_sha256), "Of which scenario went to which shard."},
};
static const struct shape shard_shape = {SHAPE("shard", shard, shard_fields), .check = check_shard};

static const struct field availability_fields[] = {
    {FIELD("id", STRING, availability, id), .required = true},
    {FIELD("sha256", STRING, availability, sha256), "Of the reference corpus, whatever its formatting.",
     .required = true},
    {FIELD("eligible", INT, availability, counts[ELIGIBLE])},
    {FIELD("unavailable", INT, availability, counts[UNAVAILABLE])},
    {FIELD("notComparable", INT, availability, counts[NOT_COMPARABLE])},
};
const struct shape availability_shape = {SHAPE("availability", availability, availability_fields)};

static const struct field safety_fields[] = {
    {FIELD("passed", BOOL, report, safe), "No credential was found in the finished artifact."},
    {FIELD("paths", STRING, report, unsafe_paths), "Where one was found, and removed.", FIELD_LIST, .sparse = true},
};
static const struct shape safety_shape = {SHAPE("artifactSafety", report, safety_fields)};

static const struct field evaluation_fields[] = {
    {FIELD("level", ENUM, report, level), .choices = level_names, .required = true},
    {FIELD("strict", BOOL, report, strict), "Warnings count as failures.", .sparse = true},
    {FIELD("items", OBJECT, report, items), nullptr, FIELD_LIST, &item_shape},
};
static const struct shape evaluation_shape = {SHAPE("evaluation", report, evaluation_fields)};

static const struct field report_fields[] = {
    {FIELD("schemaVersion", INT, report, schema_version), .required = true},
    {FIELD("generator", STRING, report, generator), "\"framegate\" and its version."},
    {FIELD("generatedAt", STRING, report, generated_at)},
    {FIELD("gitCommit", STRING, report, git_commit), "Absent outside a git checkout."},
    {FIELD("command", STRING, report, command), "The command that made it, such as \"run\"."},
    {"evaluation", FIELD_OBJECT, .shape = &evaluation_shape, .required = true},
    {"artifactSafety", FIELD_OBJECT, .shape = &safety_shape},
    {FIELD("methodology", OBJECT, report, methodology), .shape = &methodology_shape},
    {FIELD("corpus", OBJECT, report, corpus), .shape = &identity_shape, .required = true},
    {FIELD("environment", OBJECT, report, environment), .shape = &environment_shape, .required = true},
    {FIELD("label", STRING, report, label), "The candidate, as it was named on the command line."},
    {FIELD("baseline", POINTER, report, baseline), .shape = &baseline_shape},
    {FIELD("shard", POINTER, report, shard), .shape = &shard_shape},
    {FIELD("shardEnvironments", OBJECT, report, shard_environments), "Of a merged report, in the shards' order.",
     FIELD_LIST, &environment_shape, .sparse = true},
    {FIELD("references", POINTER, report, references), "Of the reference corpus that the corpus names.",
     .shape = &availability_shape},
    {FIELD("leftOut", STRING, report, left_out), "The corpus's scenarios that were not selected.", FIELD_LIST,
     .sparse = true},
    {FIELD("scenarios", OBJECT, report, results), nullptr, FIELD_LIST, &result_shape, .required = true},
    {FIELD("shaderSources", STRING, report, shader_sources), "By hash.", FIELD_MAP, .sparse = true},
};
const struct shape report_shape = {SHAPE("report", report, report_fields)};
