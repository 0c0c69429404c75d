#include "ci/references/rules.h"

#include <string.h>

#include "base/digest.h"
#include "base/text.h"

static const char *const ranking_needs[] = {
    "every eligible reference, run from one revision on one pinned host and browser",
    "the exact fixture, with equal cache state, viewport, interaction, completion signal and statistics",
    "the time of the SDK, the network and the renderer, each apart",
    "raw samples and screenshots, and evidence of errors, network, bundle size and memory",
    "a review that found the outputs equivalent",
    "each skipped reference shown, and never averaged away",
};

struct judge {
    struct arena *arena;
    const struct reference_corpus *corpus;
    const struct pins *pins;
    struct checklist *checklist;
};

#define REJECT(judge, name, ...) checklist_add((judge)->arena, (judge)->checklist, name, STATUS_FAILED, __VA_ARGS__)

static bool check_file(const struct judge *judge, const char *name, const char *path, const char *pinned)
{
    const char *hash = path ? table_get(&judge->pins->hashes, path) : nullptr;
    if (path && !hash)
        REJECT(judge, name, "cannot read %s", path);
    else if (path && !text_equal(hash, pinned))
        REJECT(judge, name, "%s has changed: its SHA-256 is now %s", path, hash);
    return text_equal(hash, pinned);
}

static void check_fixture(const struct judge *judge)
{
    const struct reference_corpus *corpus = judge->corpus;
    if (!check_file(judge, "fixture", corpus->fixture_path, corpus->fixture_sha256))
        return;
    if (judge->pins->fixture_bytes != corpus->fixture_bytes)
        REJECT(judge, "fixture", "%s has %.0f bytes, not %d", corpus->fixture_path, judge->pins->fixture_bytes,
               corpus->fixture_bytes);
    else
        checklist_check(judge->arena, judge->checklist, "fixture", judge->pins->fixture_is_geojson, "%s is %s",
                        corpus->fixture_path,
                        judge->pins->fixture_is_geojson ? "as it was pinned"
                                                        : "not a GeoJSON FeatureCollection with features in EPSG:4326");
}

static void check_source(const struct judge *judge)
{
    const struct pins *pins = judge->pins;
    const char *path = judge->corpus->source_path;
    if (!pins->source_tree)
        REJECT(judge, "source", "%s", pins->source_problem);
    else if (!text_equal(pins->source_tree, judge->corpus->source_tree))
        REJECT(judge, "source",
               "the committed tree of %s is %s, not the pinned one. After review, pin it with `framegate references "
               "--source-tree --write`",
               path, pins->source_tree);
    else
        checklist_check(judge->arena, judge->checklist, "source", !pins->source_is_edited, "%s %s", path,
                        pins->source_is_edited ? "has changes that are not committed" : "is the pinned tree");
}

static void check_package(const struct judge *judge, const struct reference *reference)
{
    const struct package_pin *package = reference->package;
    if (!package || !judge->pins->lockfile) {
        REJECT(judge, reference->id, "%s",
               package ? judge->pins->lockfile_problem : "an eligible reference needs a package");
        return;
    }
    const cJSON *locked = cJSON_GetObjectItemCaseSensitive(
        json_get(judge->pins->lockfile, "packages"), arena_printf(judge->arena, "node_modules/%s", package->name));
    if (!text_equal(json_string(locked, "version"), package->version) ||
        !text_equal(json_string(locked, "integrity"), package->integrity))
        REJECT(judge, reference->id, "the lockfile does not pin %s %s with that integrity: it has %s", package->name,
               package->version, locked ? json_string(locked, "version") : "no such package");
}

static void check_eligible(const struct judge *judge, const struct reference *reference)
{
    check_package(judge, reference);
    bool equal = reference->tasks.count == judge->corpus->tasks.count;
    FOR_EACH (task, judge->corpus->tasks)
        equal = equal && FIND(reference->tasks, task->id);
    if (!equal)
        REJECT(judge, reference->id, "its tasks are not exactly the corpus's");
    if (reference->decision != DECISION_APPROVED || reference->publication != DECISION_APPROVED)
        REJECT(judge, reference->id, "it is eligible, but its %s is not approved",
               reference->decision != DECISION_APPROVED ? "use" : "publication");
    if (!reference->licence.path)
        REJECT(judge, reference->id, "an eligible reference needs the path and sha256 of its licence text");
}

static void check_reference(const struct judge *judge, const struct reference *reference, const char *today)
{
    size_t earlier = judge->checklist->checks.count;
    if (today && strcmp(today, reference->next_review_on) > 0)
        REJECT(judge, reference->id, "its evidence expired on %s", reference->next_review_on);
    if (today && strcmp(today, reference->retrieved_on) < 0)
        REJECT(judge, reference->id, "it claims to have been retrieved in the future, on %s", reference->retrieved_on);
    check_file(judge, reference->id, reference->licence.path, reference->licence.sha256);
    check_file(judge, reference->id, reference->terms.path, reference->terms.sha256);
    if (reference->eligibility != ELIGIBLE) {
        checklist_add(judge->arena, judge->checklist, reference->id, STATUS_SKIPPED, "%s: %s",
                      reference->eligibility == UNAVAILABLE ? "unavailable" : "not comparable",
                      text_join(judge->arena, &reference->reasons, "; "));
        return;
    }
    check_eligible(judge, reference);
    if (judge->checklist->checks.count == earlier)
        checklist_add(judge->arena, judge->checklist, reference->id, STATUS_PASSED, "eligible: %s %s, until %s",
                      reference->package->name, reference->package->version, reference->next_review_on);
}

struct reference_report *gate_references(struct arena *arena, const struct reference_corpus *corpus,
                                         const struct pins *pins, const char *today)
{
    struct reference_report *report = NEW(arena, struct reference_report);
    *report = (struct reference_report){
        checklist_new(arena, "reference-report"),
        .judged_on = today,
        .source_tree = pins->source_tree,
        .fixture_sha256 = table_get(&pins->hashes, corpus->fixture_path),
        .availability = {corpus->id, digest_json(arena, corpus->json)},
        .references = {corpus->references.items, corpus->references.count},
        .ranking_needs = {(const char **)ranking_needs, COUNT_OF(ranking_needs)},
    };
    const struct judge judge = {arena, corpus, pins, &report->checklist};
    check_source(&judge);
    check_fixture(&judge);
    struct table vendors = {};
    FOR_EACH (reference, corpus->references) {
        check_reference(&judge, reference, today);
        report->availability.counts[reference->eligibility]++;
        table_set(arena, &vendors, reference->vendor, reference);
    }
    FOR_EACH (vendor, corpus->required_vendors)
        if (!table_get(&vendors, *vendor))
            REJECT(&judge, "vendors", "%s must appear, eligible or not", *vendor);
    return report;
}
