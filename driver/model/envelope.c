#include "model/envelope.h"

#include <math.h>

const char *const standing_names[] = {"skipped", "passed", "failed", nullptr};
const char *const auth_mode_names[] = {"anonymous", "api-key", nullptr};
static const char *const lane_names[] = {"fixture", "live", nullptr};
static const char *const freshness_names[] = {"not-applicable", "unknown", "fresh", "stale", nullptr};

static const struct field freshness_fields[] = {
    {FIELD("status", ENUM, envelope, freshness), .choices = freshness_names},
    {FIELD("ageMs", NUMBER, envelope, age_ms), .initial = NAN},
    {FIELD("maxAgeMs", NUMBER, envelope, max_age_ms), .initial = NAN},
};
static const struct shape freshness_shape = {SHAPE("freshness", envelope, freshness_fields)};

static const struct field source_fields[] = {
    {FIELD("provider", STRING, envelope, provider), "The service's provider, or the corpus."},
    {FIELD("endpoint", STRING, envelope, endpoint), "Its URL, or the scenario."},
    {FIELD("version", STRING, envelope, version), "What the service advertises, or the corpus's hash."},
};
static const struct shape source_shape = {SHAPE("source", envelope, source_fields)};

static const struct field provenance_fields[] = {
    {FIELD("generator", STRING, envelope, generator)},
    {FIELD("gitCommit", STRING, envelope, git_commit)},
    {FIELD("definitionSha256", STRING, envelope, definition_sha256)},
};
static const struct shape origin_shape = {SHAPE("provenance", envelope, provenance_fields)};

static const struct field timing_fields[] = {
    {FIELD("metric", STRING, envelope, timing_name), "Absent if no time was measured."},
    {FIELD("ms", NUMBER, envelope, timing_ms), .initial = NAN},
};
static const struct shape timing_shape = {SHAPE("timing", envelope, timing_fields)};

static const struct field file_fields[] = {
    {FIELD("path", STRING, hashed_file, path), "A file in the artifact, or the URL of a response.", .required = true},
    {FIELD("sha256", STRING, hashed_file, sha256), .required = true},
};
static const struct shape file_shape = {SHAPE("hashedFile", hashed_file, file_fields)};

static const struct field envelope_fields[] = {
    {FIELD("lane", ENUM, envelope, lane), .choices = lane_names, .required = true},
    {FIELD("status", ENUM, envelope, standing), .choices = standing_names, .required = true},
    {FIELD("reason", STRING, envelope, reason), "Why it failed or was skipped."},
    {FIELD("observedAt", STRING, envelope, observed_at)},
    {"freshness", FIELD_OBJECT, .shape = &freshness_shape},
    {FIELD("authMode", ENUM, envelope, auth_mode), .choices = auth_mode_names},
    {"source", FIELD_OBJECT, .shape = &source_shape},
    {"provenance", FIELD_OBJECT, .shape = &origin_shape},
    {FIELD("resultSemantics", STRING, envelope, semantics), "What a pass shows."},
    {"timing", FIELD_OBJECT, .shape = &timing_shape},
    {FIELD("degradation", STRING, envelope, degradation), "How it falls short of full evidence.", FIELD_LIST},
    {FIELD("artifacts", OBJECT, envelope, artifacts), nullptr, FIELD_LIST, &file_shape},
};
const struct shape envelope_shape = {SHAPE("sampleEvidence", envelope, envelope_fields)};
