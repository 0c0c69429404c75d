/* sampleEvidence: what a live target and a fixture scenario both say of their evidence, in one form. */
#pragma once

#include "base/shape.h"

/* In rising order of rank: the whole has failed if any part has, else passed if any part has. */
enum check_status : int { STATUS_SKIPPED, STATUS_PASSED, STATUS_FAILED };
extern const char *const check_status_names[];

enum lane : int { LANE_FIXTURE, LANE_LIVE };
enum auth_mode : int { AUTH_ANONYMOUS, AUTH_API_KEY };
extern const char *const auth_mode_names[];
enum freshness : int { FRESHNESS_NOT_APPLICABLE, FRESHNESS_UNKNOWN, FRESHNESS_FRESH, FRESHNESS_STALE };

struct hashed_file {
    const char *path, *sha256;
};

/* Absent numbers are NAN. */
struct sample_evidence {
    enum lane lane;
    enum check_status status;
    const char *reason, *observed_at;
    enum freshness freshness;
    double age_ms, max_age_ms;
    enum auth_mode auth_mode;
    const char *provider, *endpoint, *version;
    const char *generator, *git_commit, *definition_sha256;
    const char *semantics; /* what a pass shows, and what it does not */
    const char *timing_name;
    double timing_ms;
    string_list degradation; /* how it falls short of full evidence */
    LIST(struct hashed_file) artifacts;
};

extern const struct shape sample_evidence_shape;
