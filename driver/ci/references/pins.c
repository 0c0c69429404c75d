#include "ci/references/pins.h"

#include <math.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/git.h"
#include "base/path.h"
#include "base/redact.h"
#include "base/text.h"
#include "base/url.h"
#include "network/http_client.h"

constexpr int DATA_FILE_LIMIT = 256 * MEGABYTE;

static void hash_file(struct arena *arena, const struct reference_corpus *corpus, const char *name, struct pins *pins)
{
    const char *path = name ? path_join(arena, corpus->folder, name) : nullptr;
    if (path && path_is_file(path))
        table_set(arena, &pins->hashes, name, digest_file(arena, path, 0, UINT64_MAX));
}

static void read_source(struct arena *arena, const struct reference_corpus *corpus, struct pins *pins)
{
    struct error error;
    const char *folder = path_join(arena, corpus->folder, corpus->source_path), *edits = nullptr;
    if (!path_is_folder(folder)) {
        pins->source_problem = arena_printf(arena, "there is no folder %s", folder);
    } else if (!(pins->source_tree = git(arena, folder, &error, "rev-parse", "--verify", "HEAD:./", nullptr)) ||
               !(edits = git(arena, folder, &error, "status", "--porcelain", "--untracked-files=all", "--", ".",
                             nullptr))) {
        pins->source_tree = nullptr;
        pins->source_problem = arena_printf(arena, "%s is not committed in a git checkout: %s", folder, error.message);
    }
    pins->source_is_edited = edits && *edits;
}

/* Whether every position in it is a longitude and a latitude. */
static bool is_in_degrees(const cJSON *json)
{
    const cJSON *first = json->child;
    if (text_equal(json->string, "properties") || text_equal(json->string, "bbox"))
        return true;
    if (cJSON_IsArray(json) && cJSON_IsNumber(first))
        return fabs(first->valuedouble) <= 180 && fabs(cJSON_GetNumberValue(first->next)) <= 90;
    for (const cJSON *child = first; child; child = child->next)
        if (!is_in_degrees(child))
            return false;
    return true;
}

static bool is_geojson(const cJSON *json)
{
    const cJSON *features = json_get(json, "features"), *feature = nullptr;
    cJSON_ArrayForEach (feature, features)
        if (!text_equal(json_string(feature, "type"), "Feature") || !is_in_degrees(feature))
            return false;
    return text_equal(json_string(json, "type"), "FeatureCollection") && cJSON_GetArraySize(features);
}

static void read_fixture(struct arena *arena, const struct reference_corpus *corpus, struct pins *pins)
{
    struct arena *scratch = arena_new();
    struct error ignored;
    struct bytes file = {};
    const char *path = path_join(scratch, corpus->folder, corpus->fixture_path);
    if (file_read(scratch, path, DATA_FILE_LIMIT, &file, &ignored)) {
        table_set(arena, &pins->hashes, corpus->fixture_path, digest_bytes(arena, file.data, file.length));
        pins->fixture_bytes = (double)file.length;
        const cJSON *json = json_parse(scratch, path, (char *)file.data, file.length, &ignored);
        pins->fixture_is_geojson = is_geojson(json);
    }
    arena_free(scratch);
}

struct pins pins_read(struct arena *arena, const struct reference_corpus *corpus)
{
    struct pins pins = {};
    struct error error;
    read_source(arena, corpus, &pins);
    read_fixture(arena, corpus, &pins);
    if (!(pins.lockfile =
              json_read_file(arena, path_join(arena, corpus->folder, corpus->lockfile), DATA_FILE_LIMIT, &error)))
        pins.lockfile_problem = arena_strdup(arena, error.message);
    FOR_EACH (reference, corpus->references) {
        hash_file(arena, corpus, reference->licence.path, &pins);
        hash_file(arena, corpus, reference->terms.path, &pins);
    }
    return pins;
}

static bool refresh_link(struct arena *arena, struct reference_report *report, const char *url, struct error *error)
{
    if (FIND(report->links, url))
        return true;
    struct http_response response;
    bool answered = http_get(arena, &(struct http_request){url, .timeout_ms = HTTP_TIMEOUT_MS, .skip_body = true},
                             &response, error);
    if (!answered && error->kind != ERROR_SUBJECT)
        return false;
    const char *last =
        redact_text(arena, nullptr, url_without_secrets(arena, response.urls.items[response.urls.count - 1]));
    const char *problem = answered ? nullptr : arena_strdup(arena, redact_text(arena, nullptr, error->message));
    *PUSH(arena, report->links) = (struct link_state){url, last, problem, answered ? response.status : 0};
    checklist_check(arena, &report->checklist, url, answered && response.status / 100 == 2, "%s at %s",
                    text_or(problem, arena_printf(arena, "HTTP %d", response.status)), last);
    return true;
}

bool pins_refresh_links(struct arena *arena, struct reference_report *report, struct error *error)
{
    FOR_EACH (reference, report->references)
        if (!refresh_link(arena, report, reference->licence.url, error) ||
            !refresh_link(arena, report, reference->terms.url, error))
            return false;
    return true;
}
