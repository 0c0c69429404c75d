#include "model/series.h"

#include <math.h>

const struct sample *series_failure(const struct series *series)
{
    FOR_EACH (sample, series->samples)
        if (!sample->passed)
            return sample;
    return nullptr;
}

bool series_shows(const struct series *series, const struct sample *sample)
{
    /* The frozen pass comes last. */
    return sample->passed && sample->screenshot &&
           sample->frozen == series->samples.items[series->samples.count - 1].frozen;
}

const struct sample *series_pictured(const struct series *series)
{
    FOR_EACH (sample, series->samples)
        if (series_shows(series, sample))
            return sample;
    return nullptr;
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

static const struct field invariant_fields[] = {
    {FIELD("passed", BOOL, series, passed), "No sample or warm-up failed.", .required = true},
    {FIELD("values", JSON, series, invariants), "What a command or an invariants step last reported."},
};
static const struct shape invariants_shape = {SHAPE("invariants", series, invariant_fields)};

static const struct field series_fields[] = {
    {"invariants", FIELD_OBJECT, .shape = &invariants_shape, .required = true},
    {FIELD("summary", OBJECT, series, summary), "By metric, over the samples that passed.", FIELD_MAP, &summary_shape},
    {FIELD("notMeasured", STRING, series, unmeasured), "The times that --quick left out.", FIELD_LIST, .sparse = true},
    {FIELD("samples", OBJECT, series, samples), nullptr, FIELD_LIST, &sample_shape, .required = true},
    {FIELD("webgl", JSON, series, webgl),
     "renderer, vendor, version, shadingLanguageVersion, limits, extensions and contextAttributes."},
    {FIELD("runtime", STRING, series, runtime), "A command's program and its version, if it is a known runtime."},
    {FIELD("resources", OBJECT, series, resources), nullptr, FIELD_LIST, &resource_shape},
    {FIELD("shaders", OBJECT, series, shaders), nullptr, FIELD_LIST, &shader_shape},
    {FIELD("timeline", POINTER, series, timeline), .shape = &timeline_shape},
};
const struct shape series_shape = {SHAPE("series", series, series_fields)};
