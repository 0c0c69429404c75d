/* The contract for a future comparison between SDKs, and what the preflight finds of it. Dates are YYYY-MM-DD. */
#pragma once

#include "base/table.h"
#include "ci/checklist.h"
#include "model/report.h"

enum decision : int { DECISION_PENDING, DECISION_APPROVED, DECISION_REJECTED };

struct package_pin {
    const char *name, *version, *integrity;
};

/* A licence, or terms of use. */
struct legal_text {
    const char *name, *url;
    const char *path, *sha256; /* of a copy at hand, or null */
};

struct reference {
    const char *id, *vendor;
    enum eligibility eligibility;
    string_list reasons, tasks;
    struct package_pin *package; /* null for an SDK that is only hosted */
    const char *retrieved_on;
    struct legal_text licence, terms;
    enum decision decision, publication;
    const char *reviewer, *next_review_on;
};

struct reference_task {
    const char *id;
    number_list viewport;
    double device_scale_factor;
    const char *style_intent, *centre_pick;
    string_list completion_signals;
};

struct reference_corpus {
    int schema_version;
    const char *id;
    const char *source_path, *source_tree, *lockfile;
    const char *fixture_path, *fixture_sha256;
    int fixture_bytes, crs, fixture_origin;
    LIST(struct reference_task) tasks;
    LIST(int) cache_states;
    int network, warmup_runs, measurement_runs;
    string_list statistics, exclusions;
    int color_tolerance;
    double share_tolerance;
    string_list required_vendors;
    LIST(struct reference) references;
    const char *folder; /* what its paths are relative to */
    const cJSON *json;
};

/* What the files and the checkout hold now. */
struct pins {
    const char *source_tree, *source_problem; /* one of them is null */
    bool source_is_edited;
    struct table hashes; /* by the corpus's own path; absent for a file that cannot be read */
    double fixture_bytes;
    bool fixture_is_geojson;
    const cJSON *lockfile;
    const char *lockfile_problem;
};

struct link_state {
    const char *url, *final_url, *problem;
    int status;
};

struct reference_report {
    struct checklist checklist;
    bool ranking_permitted, cross_sdk_comparable;
    const char *judged_on, *source_tree, *fixture_sha256;
    struct availability availability;
    LIST(struct reference) references;
    LIST(struct link_state) links;
    string_list ranking_needs;
};

extern const struct shape reference_shape, reference_report_shape;
/* Whether it is a day of the calendar, written YYYY-MM-DD. */
bool reference_is_date(const char *text);
