#include "config/har.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/digest.h"
#include "base/shape.h"
#include "base/stand_in.h"
#include "base/text.h"
#include "base/url.h"
#include "config/har_files.h"
#include "config/storage.h"
#include "config/variables.h"

struct content {
    const char *text, *encoding, *mime_type, *file;
    double size;
};

struct entry {
    const char *method, *url, *scenario;
    const char *failure, *chrome_failure;
    struct content posted, content;
    int status;
    pair_list headers;
};

struct log {
    LIST(struct entry) entries;
};

static const struct field content_fields[] = {
    {FIELD("text", STRING, content, text)},
    {FIELD("encoding", STRING, content, encoding)},
    {FIELD("mimeType", STRING, content, mime_type)},
    {FIELD("_file", STRING, content, file)},
    {FIELD("size", NUMBER, content, size), .initial = -1},
};
static const struct shape content_shape = {SHAPE("content", content, content_fields)};

static const struct field entry_fields[] = {
    {FIELD("request.method", STRING, entry, method), .required = true},
    {FIELD("request.url", STRING, entry, url), .required = true},
    {FIELD("request.postData", OBJECT, entry, posted), .shape = &content_shape},
    {FIELD("response.status", INT, entry, status), .required = true},
    {FIELD("response.headers", OBJECT, entry, headers), nullptr, FIELD_LIST, &name_value_shape},
    {FIELD("response.content", OBJECT, entry, content), .shape = &content_shape},
    {FIELD("response._failureText", STRING, entry, failure), .nullable = true},
    {FIELD("response._error", STRING, entry, chrome_failure), .nullable = true},
    {FIELD(HAR_SCENARIO_KEY, STRING, entry, scenario)},
};
static const struct shape entry_shape = {SHAPE("entry", entry, entry_fields)};

static const struct field log_fields[] = {
    {FIELD("log.entries", OBJECT, log, entries), nullptr, FIELD_LIST, &entry_shape, .required = true}};
static const struct shape log_shape = {SHAPE("har", log, log_fields)};

bool har_keeps_header(const char *name)
{
    static const char *const of_the_transfer[] = {
        "content-encoding", "transfer-encoding", "connection", "keep-alive", "date", "age",
        "alt-svc",          "report-to",         "nel"};
    for (size_t i = 0; i < COUNT_OF(of_the_transfer); i++)
        if (strcasecmp(name, of_the_transfer[i]) == 0)
            return false;
    return *name != ':' && credential_name_kind(name) != NAME_HEADER;
}

const char *har_header(const pair_list *headers, const char *name)
{
    FOR_EACH (header, *headers)
        if (strcasecmp(header->name, name) == 0)
            return header->value;
    return nullptr;
}

struct indexer {
    struct arena *arena, *scratch;
    const struct corpus *corpus;
    const struct replay *replay;
    struct har *har;
    struct har_files files;
    struct table home_paths, attachments; /* the second has each file's base64, which many entries may share */
    struct reader reader;                 /* at the present entry */
};

static const struct bytes *read_attachment(struct indexer *indexer, const struct content *content, const char *key)
{
    const struct bytes *body = har_files_body(&indexer->files, content->file, indexer->reader.error);
    if (!body)
        reader_fail(&indexer->reader, key, "_file: %s", indexer->reader.error->message);
    return body;
}

/* null if that fails. */
static const char *body_as_base64(struct indexer *indexer, const struct content *content)
{
    const char *text = text_or(content->text, "");
    if (content->file) {
        const char *known = table_get(&indexer->attachments, content->file);
        const struct bytes *body = known ? nullptr : read_attachment(indexer, content, "response");
        if (body)
            table_set(indexer->scratch, &indexer->attachments, content->file,
                      known = base64_encode(indexer->arena, body->data, body->length));
        return known;
    }
    if (!text_equal(content->encoding, "base64")) {
        text = variables_restore(indexer->scratch, indexer->corpus, text);
        return base64_encode(indexer->arena, text, strlen(text));
    }
    text = text_replace(indexer->arena, text_replace(indexer->scratch, text, "\r", ""), "\n", "");
    if (!base64_is_valid(text))
        reader_fail(&indexer->reader, "response", "its content's text is not base64");
    return base64_is_valid(text) ? text : nullptr;
}

static pair_list headers_of(struct indexer *indexer, const struct entry *entry, const char *base64)
{
    struct arena *arena = indexer->arena;
    pair_list headers = {};
    FOR_EACH (header, entry->headers) {
        /* The body has been decoded since. An answer to HEAD has none, and is asked for because of its length. */
        bool is_stale = strcasecmp(header->name, "Content-Length") == 0 && !text_equal(entry->method, "HEAD");
        if (har_keeps_header(header->name))
            *PUSH(arena, headers) = (struct pair){
                arena_strdup(arena, header->name),
                is_stale ? arena_printf(arena, "%zu", base64_decoded_length(base64))
                         : text_printable(arena, variables_restore(indexer->scratch, indexer->corpus, header->value))};
    }
    return headers;
}

static void add_response(struct indexer *indexer, const struct entry *entry, const char *origin, const char *path,
                         struct har_response response)
{
    struct arena *arena = indexer->arena;
    struct har *har = indexer->har;
    response.request =
        har_request_of(arena, indexer->corpus, indexer->replay, entry->method,
                       arena_printf(indexer->scratch, "%s%s", origin, path), text_or(entry->posted.text, ""));
    har_response_list *equals = table_get(&har->by_key, response.request.key);
    if (!equals)
        table_set(arena, &har->by_key, response.request.key, equals = NEW(arena, har_response_list));
    struct har_response *added = PUSH(arena, har->responses);
    *added = response;
    *PUSH(arena, *equals) = added;
}

/* A failure, a revalidation and a body that the tool dropped cannot stand in for a response. */
static bool is_usable(const struct entry *entry)
{
    const struct content *content = &entry->content;
    int status = entry->status;
    if (status < 200 || status > 599 || status == 304)
        return false;
    /* The status is the news, and the browser may have given up on the rest. */
    if (status == 204 || status == 205 || status >= 300 || text_equal(entry->method, "HEAD"))
        return true;
    if (*text_or(entry->failure, "") || *text_or(entry->chrome_failure, ""))
        return false;
    return content->text || content->file ||
           (content->size == 0 && !strtoull(text_or(har_header(&entry->headers, "Content-Length"), "0"), nullptr, 10));
}

static void add_home_path(struct indexer *indexer, const char *target)
{
    /* The browser pauses requests by how they begin, so a path ends before any stand-in. */
    size_t length = 0;
    while (!strchr("?#", target[length]) && !stand_in_length(target + length))
        length++;
    const char *path = arena_strndup(indexer->arena, target, length);
    if (!table_get(&indexer->home_paths, path))
        *PUSH(indexer->arena, indexer->har->home_paths) = path;
    table_set(indexer->scratch, &indexer->home_paths, path, path);
}

static bool add_entry(struct indexer *indexer, struct entry *entry, const struct url *url, const char *home)
{
    bool is_abroad = !text_equal(url->origin, HAR_HOME), is_home = !is_abroad || text_equal(url->origin, home);
    if (is_abroad && !FIND(indexer->har->origins, url->origin))
        *PUSH(indexer->arena, indexer->har->origins) = arena_strdup(indexer->arena, url->origin);
    if (is_home)
        add_home_path(indexer, url->path);
    if (!is_usable(entry))
        return true;
    const struct bytes *posted = entry->posted.file ? read_attachment(indexer, &entry->posted, "request") : nullptr;
    const char *base64 = posted || !entry->posted.file ? body_as_base64(indexer, &entry->content) : nullptr;
    if (!base64)
        return false;
    entry->posted.text = posted ? (const char *)posted->data : entry->posted.text;
    struct har_response response = {entry->status, headers_of(indexer, entry, base64), base64,
                                    .scenario = arena_strdup(indexer->arena, entry->scenario)};
    if (is_abroad)
        add_response(indexer, entry, url->origin, url->path, response);
    if (is_home)
        add_response(indexer, entry, HAR_HOME, url->path, response);
    return true;
}

static bool index_entries(struct indexer *indexer, const struct log *log)
{
    bool is_ours = text_equal(json_string(indexer->files.log, "log.creator.name"), "framegate");
    /* Responses must not move, and an entry gives up to two. */
    indexer->har->responses.capacity = 2 * log->entries.count;
    indexer->har->responses.items = NEW_ARRAY(indexer->arena, struct har_response, 2 * log->entries.count);
    const struct json_place top = {.key = "log"}, entries = {&top, "entries"};
    const char *home = nullptr;
    FOR_EACH (entry, log->entries) {
        struct url url;
        if (!(url_parse(indexer->scratch, entry->url, &url) ||
              url_parse(indexer->scratch, variables_restore(indexer->scratch, indexer->corpus, entry->url), &url)) ||
            !url_is_web(url.origin))
            continue;
        /* Another tool's archive begins with the page itself. */
        if (!is_ours && !home && text_starts_with(text_or(entry->content.mime_type, ""), "text/html"))
            home = url.origin;
        struct json_place place = {&entries, .index = (size_t)(entry - log->entries.items)};
        indexer->reader.place = &place;
        bool ok = add_entry(indexer, entry, &url, home);
        indexer->reader.place = nullptr;
        if (!ok)
            return false;
    }
    return true;
}

const struct har *har_open(struct arena *arena, const struct corpus *corpus, const struct replay *replay,
                           struct error *error)
{
    struct indexer indexer = {arena, arena_new(), corpus, replay, NEW(arena, struct har)};
    indexer.har->name = corpus_path(arena, corpus, replay->har);
    struct log log = {};
    bool ok = har_files_open(indexer.scratch, indexer.har->name, &indexer.files, error);
    indexer.reader = (struct reader){indexer.scratch, indexer.files.name, error, .lenient = true};
    ok = ok && shape_read(&indexer.reader, &log_shape, indexer.files.log, &log) && index_entries(&indexer, &log);
    arena_free(indexer.scratch);
    return ok ? indexer.har : nullptr;
}

static har_response_list find_for(struct arena *arena, const struct har *har, const char *scenario,
                                  const struct har_request *request)
{
    har_response_list found = {};
    const har_response_list *equals = table_get(&har->by_key, request->key);
    if (equals) {
        FOR_EACH (response, *equals)
            if (text_equal((*response)->scenario, scenario))
                *PUSH(arena, found) = *response;
        return found;
    }
    FOR_EACH (response, har->responses)
        if (text_equal(response->scenario, scenario) && har_request_fits(&response->request, request))
            *PUSH(arena, found) = response;
    return found;
}

har_response_list har_find(struct arena *arena, const struct har *har, const char *scenario,
                           const struct har_request *request)
{
    har_response_list own = find_for(arena, har, scenario, request);
    return own.count ? own : find_for(arena, har, nullptr, request);
}
