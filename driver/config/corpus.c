#include "config/corpus.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/url.h"
#include "config/network.h"
#include "config/storage.h"
#include "config/syntax.h"
#include "config/variables.h"

constexpr int MAX_DATA_DEPTH = 32;

/* The scenario as written, over the defaults, less what changes only how often and how patiently it is run. */
static const char *hash_definition(struct arena *arena, const struct corpus *corpus, const struct scenario *scenario)
{
    static const char *const not_the_work[] = {"warmupRuns", "measurementRuns", "timeoutMs", "tags",
                                               "optIn",      "pixels",          "matrix",    nullptr};
    struct arena *scratch = arena_new();
    cJSON *merged = json_own(scratch, cJSON_CreateObject());
    const cJSON *layers[] = {scenario->combination, scenario->json, json_get(corpus->json, "defaults")},
                *member = nullptr;
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        cJSON_ArrayForEach (member, layers[i])
            if (text_index(not_the_work, member->string) < 0 && !json_get(merged, member->string))
                cJSON_AddItemReferenceToObject(merged, member->string, (cJSON *)member);
    if (json_true(corpus->json, "server.crossOriginIsolated"))
        cJSON_AddTrueToObject(merged, "crossOriginIsolated");
    const struct init_script *script = scenario->settings.init_script;
    if (script && script->path)
        cJSON_AddStringToObject(merged, "initScriptContent", text_replace(scratch, script->content, "\r\n", "\n"));
    cJSON *values = json_own(scratch, cJSON_CreateObject());
    variables_add_fingerprints(scratch, corpus, merged, values);
    if (json_get(merged, "page"))
        variables_add_fingerprints(scratch, corpus, json_get(corpus->json, "mounts"), values);
    if (values->child)
        cJSON_AddItemReferenceToObject(merged, "variables", values);
    const char *hash = digest_json(arena, merged);
    arena_free(scratch);
    return hash;
}

static bool hash_data(struct arena *arena, const struct corpus *corpus, const char *name, int depth, string_list *lines)
{
    const char *path = corpus_path(arena, corpus, name);
    if (!path_is_folder(path)) {
        const char *hash = path_is_file(path) ? digest_file(arena, path, 0, UINT64_MAX) : nullptr;
        *PUSH(arena, *lines) = arena_printf(arena, "data %s %s", name, text_or(hash, ""));
        return hash != nullptr;
    }
    string_list members = folder_list(arena, path);
    FOR_EACH (member, members)
        if (**member != '.' &&
            (depth > MAX_DATA_DEPTH || !hash_data(arena, corpus, path_join(arena, name, *member), depth + 1, lines)))
            return false;
    return true;
}

static bool hash_corpus(struct reader *reader, struct corpus *corpus)
{
    struct arena *arena = reader->arena;
    string_list lines = {};
    FOR_EACH (scenario, corpus->scenarios)
        *PUSH(arena, lines) = scenario->sha256 = hash_definition(arena, corpus, scenario);
    FOR_EACH (name, corpus->data)
        if (!hash_data(arena, corpus, *name, 0, &lines))
            return reader_fail(reader, "data", "cannot read %s", corpus_path(arena, corpus, *name));
    SORT_BY_NAME(lines);
    corpus->sha256 = digest_text(arena, text_join(arena, &lines, "\n"));
    return true;
}

static bool load_init_script(struct reader *reader, const struct corpus *corpus, const struct scenario *scenario)
{
    struct init_script *script = scenario->settings.init_script;
    if (!script || script->content)
        return true;
    const char *path = corpus_path(reader->arena, corpus, script->path);
    struct bytes file;
    struct error cause;
    if (!file_read(reader->arena, path, INPUT_FILE_LIMIT, &file, &cause))
        return reader_fail(reader, "scenarios", "the initScript of %s: %s", scenario->id, cause.message);
    script->content = text_after_mark((char *)file.data);
    return text_valid_length((const char *)file.data, file.length) == file.length ||
           reader_fail(reader, "scenarios", "the initScript of %s: %s is not UTF-8 text", scenario->id, path);
}

static bool load_parts(struct reader *reader, struct corpus *corpus)
{
    struct table states = {};
    FOR_EACH (scenario, corpus->scenarios) {
        struct settings *settings = &scenario->settings;
        if (!storage_load(reader->arena, corpus, &states, settings, reader->error) ||
            !load_init_script(reader, corpus, scenario) ||
            !network_load_feeds(reader->arena, corpus, &settings->feeds, reader->error))
            return false;
        if (settings->replay) {
            settings->replay = arena_copy(reader->arena, settings->replay, sizeof *settings->replay);
            settings->replay->scenario = scenario->id;
        }
    }
    return hash_corpus(reader, corpus);
}

struct corpus *corpus_from_json(struct arena *arena, const cJSON *json, const char *name, const char *folder,
                                struct error *error)
{
    struct corpus *corpus = NEW(arena, struct corpus);
    *corpus = (struct corpus){.folder = folder, .json = json};
    variables_read(arena, corpus);
    struct reader reader = {arena, name, error, corpus, variables_expand};
    if (shape_read(&reader, &corpus_shape, json, corpus) && load_parts(&reader, corpus))
        return corpus;
    error_set(error, error->kind, "%s", redact_text(arena, &corpus->secrets, error->message));
    return nullptr;
}

struct corpus *corpus_skim(struct arena *arena, const char *path, struct error *error)
{
    struct corpus *corpus = NEW(arena, struct corpus);
    *corpus = (struct corpus){.file = path, .folder = path_folder(arena, path)};
    corpus->json = json_read_file(arena, path, INPUT_FILE_LIMIT, error);
    struct reader reader = {arena, path, error, corpus};
    return corpus->json && shape_read(&reader, &corpus_shape, corpus->json, corpus) ? corpus : nullptr;
}

static const char *id_from(struct arena *arena, const char *name)
{
    char *id = arena_strndup(arena, name, strnlen(name, 60));
    for (char *c = id; *c; c++)
        if (!isalnum((unsigned char)*c) && (c == id || !strchr("._", *c)))
            *c = '-';
    return id[strspn(id, "-")] ? id : "page";
}

cJSON *corpus_json_of_page(struct arena *arena, const char *id, const char *root, const char *page)
{
    cJSON *corpus = json_own(arena, cJSON_CreateObject()), *scenario = cJSON_CreateObject();
    cJSON_AddNumberToObject(corpus, "schemaVersion", CORPUS_SCHEMA_VERSION);
    cJSON_AddStringToObject(corpus, "id", id);
    if (root)
        cJSON_AddStringToObject(corpus, "root", root);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(corpus, "scenarios"), scenario);
    cJSON_AddStringToObject(scenario, "id", id);
    cJSON_AddStringToObject(scenario, "page", page);
    return corpus;
}

cJSON *corpus_json_for(struct arena *arena, const char *target, struct error *error)
{
    struct url url;
    if (url_is_web(target) && url_parse(arena, target, &url))
        return corpus_json_of_page(arena, id_from(arena, url.host), nullptr, target);
    size_t length = path_is_file(target) || path_is_folder(target) ? strlen(target) : strcspn(target, "?#");
    const char *path = arena_strndup(arena, target, length), *query = target + length;
    if (path_is_folder(path) && path_is_file(path_join(arena, path, "index.html")))
        return corpus_json_of_page(arena, "index", path, arena_printf(arena, "./%s", query));
    if (path_is_file(path)) {
        const char *name = path_name(path), *dot = strrchr(name, '.');
        return corpus_json_of_page(arena, id_from(arena, dot ? arena_strndup(arena, name, (size_t)(dot - name)) : name),
                                   path_folder(arena, path),
                                   arena_printf(arena, "%s%s", url_encode_path(arena, name), query));
    }
    error_set(error, ERROR_INPUT,
              path_is_folder(path)
                  ? "the folder %s has no index.html"
                  : "there is no file or folder %s; a target is a corpus, an HTML file, a folder or an http(s) URL",
              redact_text(arena, nullptr, path));
    return nullptr;
}

struct corpus *corpus_open(struct arena *arena, const char *target, struct error *error)
{
    const char *inside = path_join(arena, target, DEFAULT_CORPUS);
    if (path_is_file(inside))
        target = inside;
    bool is_file = !url_is_web(target) && !strchr(target, '?') && strcasestr(path_name(target), ".json");
    const cJSON *json =
        is_file ? json_read_file(arena, target, INPUT_FILE_LIMIT, error) : corpus_json_for(arena, target, error);
    struct corpus *corpus =
        json ? corpus_from_json(arena, json, target, is_file ? path_folder(arena, target) : ".", error) : nullptr;
    if (corpus && is_file)
        corpus->file = target;
    /* A credential on the command line was never in a file under review: take it out of the stored corpus quietly. */
    if (corpus && !is_file)
        redact_json(arena, &corpus->secrets, (cJSON *)json);
    return corpus;
}

/* With one slash after each name, and without "./". */
static const char *as_prefix(struct arena *arena, const char *path)
{
    struct buffer prefix = {};
    string_list names = text_split(arena, path, "/");
    FOR_EACH (name, names)
        if (!text_equal(*name, "."))
            buffer_printf(&prefix, "%s/", *name);
    return buffer_finish(&prefix, arena);
}

bool corpus_declares_shared(struct arena *arena, const struct corpus *corpus, const char *folder)
{
    FOR_EACH (name, corpus->data)
        if (text_starts_with(as_prefix(arena, folder), as_prefix(arena, *name)))
            return true;
    return *folder == '/';
}
