/* The files that users and other programs give us. */
#include "tests/fuzz/fuzz.h"

#include <string.h>

#include "artifact/fixture_evidence.h"
#include "artifact/report_json.h"
#include "artifact/terminal.h"
#include "artifact/views.h"
#include "base/json_edit.h"
#include "base/stand_in.h"
#include "base/text.h"
#include "base/url.h"
#include "base/zip_reader.h"
#include "capture/image/image.h"
#include "ci/live/input.h"
#include "ci/references/input.h"
#include "ci/route/input.h"
#include "ci/score/input.h"
#include "ci/score/junit.h"
#include "ci/score/lcov.h"
#include "ci/score/tap.h"
#include "ci/semver.h"
#include "ci/tier/input.h"
#include "ci/workflow_runs.h"
#include "config/base_path.h"
#include "config/budgets.h"
#include "config/har.h"
#include "config/syntax.h"
#include "explain/scene_changes.h"
#include "judge/judge.h"
#include "network/response_body.h"
#include "plan/baseline.h"

static void read_as(struct arena *arena, const struct shape *shape, const cJSON *json, struct error *error)
{
    void *value = arena_alloc(arena, shape->size);
    if (json)
        shape_read(&(struct reader){arena, "file", error, value}, shape, json, value);
}

FUZZ(corpus)
{
    read_as(arena, &corpus_shape, json_parse(arena, "file", text, length, error), error);
}

/* Whatever can be read can be edited, and stays readable. */
FUZZ(budgets)
{
    const cJSON *json = json_parse(arena, "file", text, length, error);
    read_as(arena, &budgets_shape, json, error);
    if (!cJSON_IsObject(json))
        return;
    char *edited =
        json_edit(arena, text, json_own(arena, cJSON_Parse("{\"scenarios\": {\"s\": {\"m\": {\"failure\": 1}}}}")));
    assert(json_number(json_parse(arena, "file", edited, strlen(edited), error), "scenarios.s.m.failure") == 1);
}

/* The first half of the parts is held against the second. */
FUZZ(scene)
{
    struct scene before = {};
    const cJSON *json = json_parse(arena, "file", text, length, error);
    if (!json || !shape_read(&(struct reader){arena, "file", error}, &scene_shape, json, &before) ||
        !before.parts.count)
        return;
    size_t half = before.parts.count / 2;
    const struct scene after = {.parts = {before.parts.items + half, before.parts.count - half}};
    before.parts.count = half;
    scene_changes(arena, &before, &after, nullptr, nullptr);
}

FUZZ(gates)
{
    static const struct shape *const shapes[] = {&live_targets_shape, &reference_corpus_shape, &score_plan_shape,
                                                 &score_shape,        &code_facts_shape,       &route_rules_shape,
                                                 &route_plan_shape,   &workflow_runs_shape,    &tier_plan_shape};
    const cJSON *json = json_parse(arena, "file", text, length, error);
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        read_as(arena, shapes[i], json, error);
}

/* As `compare` would, with itself as the baseline. */
FUZZ(report)
{
    const struct stored *stored = stored_open(arena, fuzz_file("report.json", text, length), error);
    if (!stored)
        return;
    struct report *report = stored->report;
    text_parts parts = {};
    baseline_attach(arena, report, stored_open(arena, "report.json", error)->report, "old", &(struct table){});
    judge_report(arena, report, budgets_open(arena, nullptr, error));
    fixture_evidence_fill(arena, report);
    if (!report_json(arena, report, nullptr, (string_list){}, &parts, error))
        return;
    terminal_view(arena, report, false);
    markdown_view(arena, report);
    junit_view(arena, report);
    csv_view(arena, report);
}

FUZZ(har)
{
    (void)har_open(arena, &(struct corpus){.folder = "."}, &(struct replay){fuzz_file("input.har", text, length)},
                   error);
}

FUZZ(zip)
{
    const struct zip_limits limits = {.entries = 100, .bytes = MEGABYTE};
    const struct zip_reader *reader = zip_reader_open(arena, fuzz_file("input.zip", text, length), limits, error);
    string_list names = reader ? zip_reader_names(reader) : (string_list){};
    size_t total = 0;
    FOR_EACH (name, names) {
        struct bytes contents;
        total += zip_reader_read(arena, reader, *name, &contents, error) ? contents.length : 0;
        assert(**name != '/' && !strstr(*name, "/../") && total <= limits.bytes);
    }
}

FUZZ(base_path)
{
    const char *path = base_path_of(arena, text, ".");
    assert(!path || (*path == '/' && path[strlen(path) - 1] == '/' && !strstr(path, "/.")));
}

FUZZ(semver)
{
    struct semver a, b;
    char *other = text + strcspn(text, " ");
    if (*other)
        *other++ = '\0';
    if (semver_parse(arena, text, &a) && semver_parse(arena, other, &b))
        assert(!semver_compare(&a, &a) && (semver_compare(&a, &b) < 0) == (semver_compare(&b, &a) > 0));
}

FUZZ(tap)
{
    test_records records = {};
    (void)tap_read(arena, "file", text, &records, error);
    assert(records.count <= length);
}

FUZZ(junit)
{
    (void)junit_read(arena, "file", (struct bytes){(unsigned char *)text, length}, &(test_records){}, error);
}

FUZZ(lcov)
{
    struct coverage coverage = {};
    (void)lcov_read(arena, "file", text, &coverage, error);
    assert(coverage.covered <= coverage.lines);
}

FUZZ(png)
{
    struct image image;
    (void)image_decode(arena, "file", (struct bytes){(unsigned char *)text, length}, &image, error);
}

/* The final scan fails a run for whatever a second redaction would change. */
FUZZ(redaction)
{
    secret_list secrets = {};
    secrets_add(arena, &secrets, "open sesame", "KEY");
    const char *clean = redact_text(arena, &secrets, text);
    assert(text_equal(redact_text(arena, &secrets, clean), clean));
    assert(text_equal(redact_as(arena, REDACT_FILE, &secrets, nullptr, clean), clean));
    response_body_redact(arena, &secrets, "", text);
    stand_in_matches(har_clean_body(arena, &secrets, text), text, "&");
    url_without_secrets(arena, text);
}
