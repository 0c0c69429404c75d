#include "ci/references/input.h"

#include <string.h>

#include "base/file.h"
#include "base/json_edit.h"
#include "base/path.h"
#include "base/redact.h"
#include "base/text.h"
#include "base/url.h"
#include "ci/semver.h"
#include "model/pixel_rules.h"
#include "model/scenario.h"

static bool check_legal_text(struct reader *reader, const char *key, const struct legal_text *text)
{
    if (!url_is_web(text->url))
        return reader_fail(reader, key, "expected an http or https URL");
    return !text->path == !text->sha256 || reader_fail(reader, key, "give both path and sha256, or neither");
}

static bool check_reference(struct reader *reader, const struct reference *reference)
{
    const struct package_pin *package = reference->package;
    if (!reference_is_date(reference->retrieved_on) || !reference_is_date(reference->next_review_on))
        return reader_fail(reader, nullptr, "retrievedOn and review.nextReviewOn are dates, such as 2027-01-31");
    if (package && (!semver_parse(reader->arena, package->version, &(struct semver){}) ||
                    !text_starts_with(package->integrity, "sha") || strlen(package->integrity) < strlen("sha1-") + 28))
        return reader_fail(reader, "package", "expected an exact version, and an integrity such as sha512-...");
    if ((reference->eligibility == ELIGIBLE) == (reference->reasons.count > 0))
        return reader_fail(reader, "reasons", "a reference that is not eligible, and no other, gives reasons");
    if ((reference->decision || reference->publication) && !reference->reviewer)
        return reader_fail(reader, "review", "say \"by\" whom it was decided");
    return check_legal_text(reader, "licence", &reference->licence) &&
           check_legal_text(reader, "terms", &reference->terms);
}

static bool check_task(struct reader *reader, const cJSON *json, void *value)
{
    return CHECK_IDS(reader, "completionSignals", ((struct reference_task *)value)->completion_signals);
}

static const struct field task_fields[] = {
    {FIELD("id", STRING, reference_task, id), .required = true},
    {FIELD("viewport", NUMBER, reference_task, viewport), nullptr, FIELD_LIST, .min = 1, .max = 16384, .length = 2,
     .required = true},
    {FIELD("deviceScaleFactor", NUMBER, reference_task, device_scale_factor), .min = 0.25, .max = 8, .required = true},
    {FIELD("styleIntent", STRING, reference_task, style_intent), "What the picture is to show.", .required = true},
    {FIELD("centrePick", STRING, reference_task, centre_pick), "What a pick at the centre must find.",
     .required = true},
    {FIELD("completionSignals", STRING, reference_task, completion_signals), "What ends each timing.", FIELD_LIST,
     .required = true},
};
static const struct shape task_shape = {SHAPE("task", reference_task, task_fields), .check = check_task};

static const struct field source_fields[] = {
    {FIELD("path", STRING, reference_corpus, source_path), "The folder of the pages under test.", .required = true},
    {FIELD("tree", STRING, reference_corpus, source_tree), "Its git tree, from --source-tree.", .required = true},
};
static const struct shape source_shape = {SHAPE("source", reference_corpus, source_fields)};

static const struct field fixture_fields[] = {
    {FIELD("path", STRING, reference_corpus, fixture_path), "A GeoJSON file.", .required = true},
    {FIELD("bytes", INT, reference_corpus, fixture_bytes), .required = true},
    {FIELD("sha256", STRING, reference_corpus, fixture_sha256), .required = true},
    {FIELD("crs", ENUM, reference_corpus, crs), .choices = (const char *const[]){"EPSG:4326", nullptr},
     .required = true},
    {FIELD("origin", ENUM, reference_corpus, fixture_origin), .choices = (const char *const[]){"synthetic", nullptr},
     .required = true},
};
static const struct shape fixture_shape = {SHAPE("fixture", reference_corpus, fixture_fields)};

static const struct field tolerance_fields[] = {
    {FIELD("colorTolerance", INT, reference_corpus, color_tolerance), .max = MAX_COLOR_TOLERANCE, .required = true},
    {FIELD("shareTolerance", NUMBER, reference_corpus, share_tolerance), .max = MAX_SHARE_TOLERANCE, .required = true},
};
static const struct shape tolerance_shape = {SHAPE("visualTolerance", reference_corpus, tolerance_fields)};

static bool check_protocol(struct reader *reader, const cJSON *json, void *value)
{
    const struct reference_corpus *corpus = value;
    return (corpus->cache_states.items[0] != corpus->cache_states.items[1] ||
            reader_fail(reader, "cacheStates", "expected \"cold\" and \"warm\"")) &&
           CHECK_IDS(reader, "statistics", corpus->statistics);
}

static const struct field protocol_fields[] = {
    {FIELD("cacheStates", ENUM, reference_corpus, cache_states), nullptr, FIELD_LIST, .choices = cache_state_names,
     .length = 2, .required = true},
    {FIELD("network", ENUM, reference_corpus, network), .choices = (const char *const[]){"loopback-only", nullptr},
     .required = true},
    {FIELD("warmupRuns", INT, reference_corpus, warmup_runs), .min = 1, .max = 1000, .required = true},
    {FIELD("measurementRuns", INT, reference_corpus, measurement_runs), .min = 5, .max = 100000, .required = true},
    {FIELD("statistics", STRING, reference_corpus, statistics), nullptr, FIELD_LIST, .required = true},
    {"visualTolerance", FIELD_OBJECT, .shape = &tolerance_shape, .required = true},
    {FIELD("exclusions", STRING, reference_corpus, exclusions), "What is left out of the comparison.", FIELD_LIST,
     .required = true},
};
static const struct shape protocol_shape = {SHAPE("protocol", reference_corpus, protocol_fields),
                                            .check = check_protocol};

static bool check_corpus(struct reader *reader, const cJSON *json, void *value)
{
    const struct reference_corpus *corpus = value;
    bool ok = CHECK_IDS(reader, "tasks", corpus->tasks) &&
              CHECK_IDS(reader, "requiredVendors", corpus->required_vendors) &&
              CHECK_IDS(reader, "references", corpus->references);
    struct json_place list = {nullptr, "references"}, place = {&list};
    for (reader->place = &place; ok && place.index < corpus->references.count; place.index++)
        ok = check_reference(reader, &corpus->references.items[place.index]);
    reader->place = nullptr;
    return ok;
}

static const struct field corpus_fields[] = {
    VERSION_FIELD(reference_corpus),
    {FIELD("id", STRING, reference_corpus, id), .required = true},
    {"source", FIELD_OBJECT, .shape = &source_shape, .required = true},
    {FIELD("lockfile", STRING, reference_corpus, lockfile), "The package-lock.json that pins the eligible packages.",
     .required = true},
    {"fixture", FIELD_OBJECT, .shape = &fixture_shape, .required = true},
    {FIELD("tasks", OBJECT, reference_corpus, tasks), "Every eligible reference does all of them.", FIELD_LIST,
     &task_shape, .required = true},
    {"protocol", FIELD_OBJECT, .shape = &protocol_shape, .required = true},
    {FIELD("requiredVendors", STRING, reference_corpus, required_vendors),
     "Each must have a reference, eligible or not.", FIELD_LIST, .required = true},
    {FIELD("references", OBJECT, reference_corpus, references), nullptr, FIELD_LIST, &reference_shape,
     .required = true},
};
const struct shape reference_corpus_shape = {SHAPE("reference-corpus", reference_corpus, corpus_fields),
                                             .check = check_corpus};

static const char *refuse_blank(struct reader *reader, const char *text)
{
    return *text_trim(reader->arena, text) || reader_fail(reader, nullptr, "a blank text pins nothing") ? text
                                                                                                        : nullptr;
}

struct reference_corpus *references_open(struct arena *arena, const char *path, struct error *error)
{
    struct reference_corpus *corpus = NEW(arena, struct reference_corpus);
    const cJSON *json = corpus->json = json_read_file(arena, path, INPUT_FILE_LIMIT, error);
    corpus->folder = path_folder(arena, path);
    if (!json || !shape_read(&(struct reader){arena, path, error, .expand = refuse_blank}, &reference_corpus_shape,
                             json, corpus))
        return nullptr;
    string_list hits = redact_json_as(arena, REDACT_FILE, nullptr, json_own(arena, cJSON_Duplicate(json, true)));
    if (hits.count)
        error_set(error, ERROR_INPUT, "%s: %s: this holds a credential, and a reference corpus may hold none", path,
                  hits.items[0]);
    return hits.count ? nullptr : corpus;
}

bool references_pin_tree(struct arena *arena, const char *path, const char *tree, struct error *error)
{
    struct bytes text;
    cJSON *patch = json_own(arena, cJSON_CreateObject());
    cJSON_AddStringToObject(cJSON_AddObjectToObject(patch, "source"), "tree", tree);
    return file_read(arena, path, INPUT_FILE_LIMIT, &text, error) &&
           file_write_text(text_or(path_real(arena, path), path), json_edit(arena, (char *)text.data, patch), error);
}
