/* The live lane: services to probe, and what was observed of them. */
#pragma once

#include "base/redact.h"
#include "ci/checklist.h"

enum probe_kind : int { PROBE_OGC_FEATURES, PROBE_STAC, PROBE_URL };
extern const char *const probe_kind_names[];
enum json_kind : int { JSON_STRING, JSON_NUMBER, JSON_BOOLEAN, JSON_ARRAY, JSON_OBJECT };
extern const char *const json_kind_names[];

struct api_key {
    const char *variable, *header, *prefix, *parameter;
};

struct member_kind {
    const char *path;
    enum json_kind kind;
};

struct live_target {
    const char *id;
    enum probe_kind kind;
    const char *provider, *url, *collection, *time_property, *ca_file, *skip;
    struct api_key *key;
    int timeout_ms;
    double max_age_seconds;
    /* What a plain URL must answer. */
    int status;
    const char *content_type, *contains;
    LIST(struct member_kind) members;
    const char *sha256; /* of its definition */
};

struct live_targets {
    int schema_version;
    LIST(struct live_target) targets;
};

struct live_request {
    const char *url;
    int status;
    double latency_ms;
};

struct observation {
    const char *id;
    enum probe_kind kind;
    struct sample_evidence evidence; /* it has the status, the source and the time to the first query too */
    const char *response_date, *source_timestamp, *etag, *last_modified;
    LIST(struct live_request) requests;
    struct checklist shapes;
    double latency_ms;
    const char *query_outcome;
    const char *console, *accessibility;
};

struct live_report {
    struct checklist checklist;
    const char *reason;
    LIST(struct observation) targets;
};

extern const struct shape live_report_shape;
