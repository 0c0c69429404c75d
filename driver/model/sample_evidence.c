#include "model/sample_evidence.h"

#include <math.h>

const char *const check_status_names[] = {"skipped", "passed", "failed", nullptr};
const char *const auth_mode_names[] = {"anonymous", "api-key", nullptr};
static const char *const lane_names[] = {"fixture", "live", nullptr};
static const char *const freshness_names[] = {"not-applicable", "unknown", "fresh", "stale", nullptr};

static const struct field freshness_fields[] = {
    {FIELD("status", ENUM, sample_evidence, freshness), .choices = freshness_names},
    {FIELD("ageMs", NUMBER, sample_evidence, age_ms), .initial = NAN},
    {FIELD("maxAgeMs", NUMBER, sample_evidence, max_age_ms), .initial = NAN},
};
static const struct shape freshness_shape = {SHAPE("freshness", sample_evidence, freshness_fields)};

static const struct field source_fields[] = {
    {FIELD("provider", STRING, sample_evidence, provider), "The service's provider, or the corpus."},
    {FIELD("endpoint", STRING, sample_evidence, endpoint), "Its URL, or the scenario."},
    {FIELD("version", STRING, sample_evidence, version), "What the service advertises, or the corpus's hash."},
};
static const struct shape source_shape = {SHAPE("source", sample_evidence, source_fields)};

static const struct field provenance_fields[] = {
    {FIELD("generator", STRING, sample_evidence, generator)},
    {FIELD("gitCommit", STRING, sample_evidence, git_commit)},
    {FIELD("definitionSha256", STRING, sample_evidence, definition_sha256)},
};
static const struct shape provenance_shape = {SHAPE("provenance", sample_evidence, provenance_fields)};

static const struct field timing_fields[] = {
    {FIELD("metric", STRING, sample_evidence, timing_name), "Absent if no time was measured."},
    {FIELD("ms", NUMBER, sample_evidence, timing_ms), .initial = NAN},
};
static const struct shape timing_shape = {SHAPE("timing", sample_evidence, timing_fields)};

static const struct field file_fields[] = {
    {FIELD("path", STRING, hashed_file, path), "A file in the artifact, or the URL of a response.", .required = true},
    {FIELD("sha256", STRING, hashed_file, sha256), .required = true},
};
static const struct shape file_shape = {SHAPE("hashedFile", hashed_file, file_fields)};

static const struct field sample_evidence_fields[] = {
    {FIELD("lane", ENUM, sample_evidence, lane), .choices = lane_names, .required = true},
    {FIELD("status", ENUM, sample_evidence, status), .choices = check_status_names, .required = true},
    {FIELD("reason", STRING, sample_evidence, reason), "Why it failed or was skipped."},
    {FIELD("observedAt", STRING, sample_evidence, observed_at)},
    {"freshness", FIELD_OBJECT, .shape = &freshness_shape},
    {FIELD("authMode", ENUM, sample_evidence, auth_mode), .choices = auth_mode_names},
    {"source", FIELD_OBJECT, .shape = &source_shape},
    {"provenance", FIELD_OBJECT, .shape = &provenance_shape},
    {FIELD("resultSemantics", STRING, sample_evidence, semantics), "What a pass shows."},
    {"timing", FIELD_OBJECT, .shape = &timing_shape},
    {FIELD("degradation", STRING, sample_evidence, degradation), "How it falls short of full evidence.", FIELD_LIST},
    {FIELD("artifacts", OBJECT, sample_evidence, artifacts), nullptr, FIELD_LIST, &file_shape},
};
const struct shape sample_evidence_shape = {SHAPE("sampleEvidence", sample_evidence, sample_evidence_fields)};
