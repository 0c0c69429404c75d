#include "ci/references/references.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"

static const char *const eligibility_names[] = {"eligible", "unavailable", "not-comparable", nullptr};
static const char *const decision_names[] = {"pending", "approved", "rejected", nullptr};

bool reference_is_date(const char *text)
{
    return strlen(text) == strlen("YYYY-MM-DD") && !text[strspn(text, "0123456789-")] && !isnan(clock_parse(text));
}

static const struct field package_fields[] = {
    {FIELD("name", STRING, package_pin, name), .required = true},
    {FIELD("version", STRING, package_pin, version), "Exact: no range.", .required = true},
    {FIELD("integrity", STRING, package_pin, integrity), "As in an npm lockfile.", .required = true},
};
static const struct shape package_shape = {SHAPE("package", package_pin, package_fields)};

static const struct field legal_fields[] = {
    {FIELD("name", STRING, legal_text, name), "Such as an SPDX identifier."},
    {FIELD("url", STRING, legal_text, url), .required = true},
    {FIELD("path", STRING, legal_text, path), "A copy of the text. An eligible reference needs one of its licence."},
    {FIELD("sha256", STRING, legal_text, sha256), "Of that copy, as it was reviewed."},
};
static const struct shape legal_shape = {SHAPE("legalText", legal_text, legal_fields), .string_key = "url"};

static const struct field review_fields[] = {
    {FIELD("decision", ENUM, reference, decision), "On using it in a benchmark.", .choices = decision_names,
     .required = true},
    {FIELD("publication", ENUM, reference, publication), "On publishing results.", .choices = decision_names,
     .required = true},
    {FIELD("by", STRING, reference, reviewer), "Who decided. Needed unless both are pending."},
    {FIELD("nextReviewOn", STRING, reference, next_review_on), "After this day the evidence has expired.",
     .required = true},
};
static const struct shape review_shape = {SHAPE("review", reference, review_fields)};

static const struct field reference_fields[] = {
    {FIELD("id", STRING, reference, id), .required = true},
    {FIELD("vendor", STRING, reference, vendor), .required = true},
    {FIELD("status", ENUM, reference, eligibility), .choices = eligibility_names, .required = true},
    {FIELD("reasons", STRING, reference, reasons), "Why it is not eligible.", FIELD_LIST, .sparse = true},
    {FIELD("tasks", STRING, reference, tasks), "The ids of the tasks that it does.", FIELD_LIST, .sparse = true},
    {FIELD("package", POINTER, reference, package), "Absent only for an SDK that has none.", .shape = &package_shape},
    {FIELD("retrievedOn", STRING, reference, retrieved_on), .required = true},
    {FIELD("licence", OBJECT, reference, licence), .shape = &legal_shape, .required = true},
    {FIELD("terms", OBJECT, reference, terms), .shape = &legal_shape, .required = true},
    {"review", FIELD_OBJECT, .shape = &review_shape, .required = true},
};
const struct shape reference_shape = {SHAPE("reference", reference, reference_fields)};

static const struct field link_fields[] = {
    {FIELD("url", STRING, link_state, url), .required = true},
    {FIELD("status", INT, link_state, status), .sparse = true},
    {FIELD("finalUrl", STRING, link_state, final_url)},
    {FIELD("problem", STRING, link_state, problem), "Why there is no status."},
};
static const struct shape link_shape = {SHAPE("link", link_state, link_fields)};

static const struct field report_fields[] = {
    CHECKLIST_FIELDS(reference_report, check_status_names),
    {FIELD("rankingPermitted", BOOL, reference_report, ranking_permitted), "Always false: nothing was measured.",
     .required = true},
    {FIELD("crossSdkComparable", BOOL, reference_report, cross_sdk_comparable), "Always false."},
    {FIELD("judgedOn", STRING, reference_report, judged_on)},
    {FIELD("sourceTree", STRING, reference_report, source_tree), "As it is committed."},
    {FIELD("fixtureSha256", STRING, reference_report, fixture_sha256), "As the file is."},
    {FIELD("corpus", OBJECT, reference_report, availability), .shape = &availability_shape, .required = true},
    {FIELD("references", OBJECT, reference_report, references), "All, eligible or not.", FIELD_LIST, &reference_shape},
    {FIELD("links", OBJECT, reference_report, links), "From --refresh-terms.", FIELD_LIST, &link_shape, .sparse = true},
    {FIELD("rankingWouldNeed", STRING, reference_report, ranking_needs), nullptr, FIELD_LIST},
};
const struct shape reference_report_shape = {SHAPE("reference-report", reference_report, report_fields)};
