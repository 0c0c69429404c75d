#include "ci/live/live.h"

#include <math.h>

const char *const probe_kind_names[] = {"ogc-api-features", "stac", "url", nullptr};
const char *const json_kind_names[] = {"string", "number", "boolean", "array", "object", nullptr};

static const struct field request_fields[] = {
    {FIELD("url", STRING, live_request, url), "Without userinfo, and without the values of most parameters.",
     .required = true},
    {FIELD("status", INT, live_request, status), "Absent if it was redirected, or got no answer.", .sparse = true},
    {FIELD("latencyMs", NUMBER, live_request, latency_ms), "With the redirects that led here.", .initial = NAN},
};
static const struct shape request_shape = {SHAPE("request", live_request, request_fields)};

static const struct field query_fields[] = {
    {FIELD("ms", NUMBER, observation, evidence.timing_ms), "From the first request; absent if no query succeeded.",
     .initial = NAN},
    {FIELD("outcome", STRING, observation, query_outcome), .required = true},
};
static const struct shape query_shape = {SHAPE("firstQuery", observation, query_fields)};

static const struct field observation_fields[] = {
    {FIELD("id", STRING, observation, id), .required = true},
    {FIELD("kind", ENUM, observation, kind), .choices = probe_kind_names},
    {FIELD("status", ENUM, observation, evidence.status), .choices = check_status_names, .required = true},
    {FIELD("reason", STRING, observation, evidence.reason), "Why it failed or was skipped."},
    {FIELD("provider", STRING, observation, evidence.provider)},
    {FIELD("endpoint", STRING, observation, evidence.endpoint), "Without userinfo, query or fragment."},
    {FIELD("version", STRING, observation, evidence.version), "As the service advertises it."},
    {FIELD("observedAt", STRING, observation, evidence.observed_at)},
    {FIELD("responseDate", STRING, observation, response_date), "This and the next three are of the last response."},
    {FIELD("sourceTimestamp", STRING, observation, source_timestamp)},
    {FIELD("etag", STRING, observation, etag)},
    {FIELD("lastModified", STRING, observation, last_modified)},
    {FIELD("authMode", ENUM, observation, evidence.auth_mode), .choices = auth_mode_names},
    {FIELD("requests", OBJECT, observation, requests), nullptr, FIELD_LIST, &request_shape},
    {FIELD("latencyMs", NUMBER, observation, latency_ms), "Of all its requests.", .initial = NAN},
    {FIELD("shapeChecks", OBJECT, observation, shapes.checks), nullptr, FIELD_LIST, &check_shape},
    {"firstQuery", FIELD_OBJECT, .shape = &query_shape},
    {FIELD("consoleEvidence", STRING, observation, console), "Always not-applicable: no page was drawn."},
    {FIELD("accessibilityEvidence", STRING, observation, accessibility), "Likewise."},
    {FIELD("sampleEvidence", OBJECT, observation, evidence), .shape = &sample_evidence_shape, .required = true},
};
static const struct shape observation_shape = {SHAPE("target", observation, observation_fields)};

static const struct field report_fields[] = {
    CHECKLIST_FIELDS(live_report, check_status_names),
    {FIELD("reason", STRING, live_report, reason), "Why the whole run was skipped."},
    {FIELD("targets", OBJECT, live_report, targets), nullptr, FIELD_LIST, &observation_shape, .required = true},
};
const struct shape live_report_shape = {SHAPE("live-evidence", live_report, report_fields)};
