#include "model/series.h"

#include <math.h>

#include "base/text.h"

static const struct sample *first_failure(const sample_list *samples)
{
    FOR_EACH (sample, *samples)
        if (!sample->passed)
            return sample;
    return nullptr;
}

const struct sample *series_failure(const struct series *series)
{
    const struct sample *failure = first_failure(&series->passes);
    return failure ? failure : first_failure(&series->samples);
}

enum inexactness series_inexactness(const struct series *series)
{
    FOR_EACH (pass, series->passes)
        if (pass->inexact)
            return pass->inexact;
    return INEXACT_NOT;
}

sample_list series_exhibits(const struct series *series, bool in_real_time)
{
    if (series->passes.count && !(in_real_time && series_timed(series)))
        return series->passes;
    /* In a report of 0.1.0, frozen passes come last. */
    size_t first = series->samples.count;
    while (first && series->samples.items[first - 1].frozen)
        first--;
    return first == series->samples.count ? series->samples
                                          : (sample_list){series->samples.items + first, series->samples.count - first};
}

const struct sample *series_pictured(const struct series *series)
{
    sample_list exhibits = series_exhibits(series, false);
    FOR_EACH (sample, exhibits)
        if (sample->passed && sample->screenshot)
            return sample;
    return nullptr;
}

const char *series_scene_of(const struct series *series, const char *name, const char *path)
{
    const char *scene = nullptr;
    FOR_EACH (pass, series->passes) {
        const struct picture *picture = name ? FIND(pass->snapshots, name) : pass->screenshot;
        scene = picture && picture->scene && text_equal(picture->path, path) ? picture->scene : scene;
    }
    return scene;
}

const struct expectation *series_steady_expectation(const struct series *series, size_t index)
{
    const struct expectation *first = nullptr;
    const sample_list *samples =
        series->samples.count && series->samples.items[0].exact ? &series->passes : &series->samples;
    FOR_EACH (sample, *samples) {
        const struct expectation *seen =
            index < sample->expectations.count ? &sample->expectations.items[index] : nullptr;
        if (seen && first && !cJSON_Compare(seen->saw, first->saw, true))
            return nullptr;
        first = first ? first : seen;
    }
    return first;
}

const struct summary *series_real_time(const struct series *series, const char *name)
{
    const struct summary *summary = FIND(series->summary, name);
    return summary && summary->source != FROM_SAMPLES ? FIND(series->timed_counts, name) : summary;
}

struct summary_pair series_like_with_like(const struct series *old, const struct series *new, const char *name)
{
    struct summary_pair pair = {FIND(old->summary, name), FIND(new->summary, name)};
    if (pair.old && pair.new && (pair.old->source != FROM_EXACT_PASS || pair.new->source != FROM_EXACT_PASS))
        pair = (struct summary_pair){series_real_time(old, name), series_real_time(new, name)};
    return pair;
}

int series_timed(const struct series *series)
{
    return series->samples.count && series->samples.items[0].exact ? 0 : series_counted(series);
}

bool summary_is_steady(const struct summary *summary)
{
    return summary->count > 1 && summary->min == summary->max;
}

int series_counted(const struct series *series)
{
    int counted = 0;
    FOR_EACH (sample, series->samples)
        counted += sample_counts(sample);
    return counted;
}

static const char *const source_names[] = {"samples", "exact-pass", "inexact-pass", nullptr};

static const struct field summary_fields[] = {
    {FIELD("median", NUMBER, summary, median), .required = true},
    {FIELD("p95", NUMBER, summary, p95), "Nearest rank."},
    {FIELD("mean", NUMBER, summary, mean)},
    {FIELD("min", NUMBER, summary, min)},
    {FIELD("max", NUMBER, summary, max)},
    {FIELD("coefficientOfVariation", NUMBER, summary, variation), "The sample deviation over the mean."},
    {FIELD("count", INT, summary, count), "How many samples had this metric."},
    {FIELD("unit", STRING, summary, info.unit), .required = true},
    {FIELD("direction", ENUM, summary, info.direction), .choices = direction_names},
    {FIELD("kind", ENUM, summary, info.kind), .choices = metric_kind_names},
    {FIELD("source", ENUM, summary, source), "Where a count comes from. Only counts of one source are compared.",
     .choices = source_names, .sparse = true},
};
static const struct shape summary_shape = {SHAPE("summary", summary, summary_fields)};

static const struct field resource_fields[] = {
    {FIELD("url", STRING, resource, url), "A range of a file ends in #bytes=FIRST-LAST.", .required = true},
    {FIELD("sha256", STRING, resource, sha256), "Absent if framegate's server did not send it."},
    {FIELD("bytes", NUMBER, resource, bytes)},
};
static const struct shape resource_shape = {SHAPE("resource", resource, resource_fields)};

static const struct field shader_fields[] = {
    {FIELD("sha256", STRING, shader, sha256), "The key of its text in the report's shaderSources.", .required = true},
    {FIELD("stage", STRING, shader, stage), .required = true},
};
static const struct shape shader_shape = {SHAPE("shader", shader, shader_fields)};

static const struct field span_fields[] = {
    {FIELD("url", STRING, request_span, url), .required = true},
    {FIELD("startMs", NUMBER, request_span, start_ms)},
    {FIELD("endMs", NUMBER, request_span, end_ms), "Absent if it never ended.", .initial = NAN},
    {FIELD("bytes", NUMBER, request_span, bytes)},
    {FIELD("status", INT, request_span, status), "0 if there was no response."},
};
static const struct shape span_shape = {SHAPE("requestSpan", request_span, span_fields)};

static const struct field timeline_fields[] = {
    {FIELD("sample", INT, timeline, sample), "The index of the sample that it shows."},
    {FIELD("requests", OBJECT, timeline, requests), "At most the first 500.", FIELD_LIST, &span_shape},
    {FIELD("frames", NUMBER, timeline, frames), "When each was finished; at most the first 500.", FIELD_LIST},
};
static const struct shape timeline_shape = {SHAPE("timeline", timeline, timeline_fields)};

static const struct field open_page_fields[] = {
    {FIELD("values", NUMBER, open_page_times, values), "In the order in which they were taken.", FIELD_LIST},
};
static const struct shape open_page_shape = {SHAPE("openPageTimes", open_page_times, open_page_fields)};

static const struct field invariant_fields[] = {
    {FIELD("passed", BOOL, series, passed), "No sample or warm-up failed.", .required = true},
    {FIELD("values", JSON, series, invariants), "What a command or an invariants step last reported."},
};
static const struct shape invariants_shape = {SHAPE("invariants", series, invariant_fields)};

static const struct field series_fields[] = {
    {"invariants", FIELD_OBJECT, .shape = &invariants_shape, .required = true},
    {FIELD("summary", OBJECT, series, summary), "By metric, over the samples that passed.", FIELD_MAP, &summary_shape},
    {FIELD("notMeasured", STRING, series, unmeasured), "The times that were left out, as by --quick.", FIELD_LIST,
     .sparse = true},
    {FIELD("timedCounts", OBJECT, series, timed_counts),
     "What the timed samples gave for the counts that come from the exact pass.", FIELD_MAP, &summary_shape,
     .sparse = true},
    {FIELD("exactPasses", OBJECT, series, passes), "The exact pass, and a second one if it had to be confirmed.",
     FIELD_LIST, &sample_shape, .sparse = true},
    {FIELD("exactOff", BOOL, series, is_exact_off), "The scenario has \"exact\": false.", .sparse = true},
    {FIELD("samples", OBJECT, series, samples), "The timed samples; if there are none, the exact pass.", FIELD_LIST,
     &sample_shape, .required = true},
    {FIELD("openPageTimes", OBJECT, series, open_page_times), "By metric: what ab measured of the steps with `undo`.",
     FIELD_MAP, &open_page_shape, .sparse = true},
    {FIELD("webgl", JSON, series, webgl),
     "renderer, vendor, version, shadingLanguageVersion, limits, extensions and contextAttributes."},
    {FIELD("runtime", STRING, series, runtime), "A command's program and its version, if it is a known runtime."},
    {FIELD("resources", OBJECT, series, resources), nullptr, FIELD_LIST, &resource_shape},
    {FIELD("shaders", OBJECT, series, shaders), nullptr, FIELD_LIST, &shader_shape},
    {FIELD("modules", OBJECT, series, modules), "The 300 largest files and packages in the scripts that ran.",
     FIELD_LIST, &module_shape, .sparse = true},
    {FIELD("profile", OBJECT, series, profile),
     "Milliseconds of CPU time by function, with the packages and built-ins that it called. Taken only to explain a "
     "difference.",
     FIELD_LIST, &function_work_shape, .sparse = true},
    {FIELD("timeline", POINTER, series, timeline), .shape = &timeline_shape},
};
const struct shape series_shape = {SHAPE("series", series, series_fields)};
