#include "config/har.h"

#include <string.h>
#include <strings.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/shape.h"
#include "base/text.h"
#include "base/url.h"
#include "config/corpus.h"
#include "config/storage.h"

struct content {
    const char *text, *encoding, *mime_type, *file;
    double size;
};

struct entry {
    const char *method, *url;
    struct content posted, content;
    int status;
    pair_list headers;
};

struct log {
    LIST(struct entry) entries;
};

static const struct field content_fields[] = {
    {FIELD("text", STRING, content, text)},          {FIELD("encoding", STRING, content, encoding)},
    {FIELD("mimeType", STRING, content, mime_type)}, {FIELD("_file", STRING, content, file)},
    {FIELD("size", NUMBER, content, size)},
};
static const struct shape content_shape = {SHAPE("content", content, content_fields)};

static const struct field entry_fields[] = {
    {FIELD("request.method", STRING, entry, method), .required = true},
    {FIELD("request.url", STRING, entry, url), .required = true},
    {FIELD("request.postData", OBJECT, entry, posted), .shape = &content_shape},
    {FIELD("response.status", INT, entry, status), .required = true},
    {FIELD("response.headers", OBJECT, entry, headers), nullptr, FIELD_LIST, &name_value_shape},
    {FIELD("response.content", OBJECT, entry, content), .shape = &content_shape},
};
static const struct shape entry_shape = {SHAPE("entry", entry, entry_fields)};

static const struct field log_fields[] = {
    {FIELD("log.entries", OBJECT, log, entries), nullptr, FIELD_LIST, &entry_shape, .required = true}};
static const struct shape log_shape = {SHAPE("har", log, log_fields)};

bool har_keeps_header(const char *name)
{
    static const char *const of_the_transfer[] = {"content-encoding",
                                                  "content-length",
                                                  "transfer-encoding",
                                                  "connection",
                                                  "keep-alive",
                                                  "date",
                                                  "age",
                                                  "alt-svc",
                                                  "report-to",
                                                  "nel"};
    for (size_t i = 0; i < COUNT_OF(of_the_transfer); i++)
        if (strcasecmp(name, of_the_transfer[i]) == 0)
            return false;
    return *name != ':' && !redact_is_credential_name(name);
}

const char *har_header(const pair_list *headers, const char *name)
{
    FOR_EACH (header, *headers)
        if (strcasecmp(header->name, name) == 0)
            return header->value;
    return nullptr;
}

void har_learn(struct arena *arena, secret_list *secrets, const char *name, const char *value)
{
    constexpr int SHORTEST_LEARNT_SECRET = 8;
    if (redact_is_credential_name(name) && strlen(value) >= SHORTEST_LEARNT_SECRET && *value != '[' && *value != '$')
        secrets_add(arena, secrets, value, nullptr);
}

void har_learn_from_url(struct arena *arena, secret_list *secrets, const char *url)
{
    string_list parameters = text_split(arena, url + strcspn(url, "?"), "?&");
    FOR_EACH (parameter, parameters)
        if (strchr(*parameter, '='))
            har_learn(arena, secrets, arena_strndup(arena, *parameter, strcspn(*parameter, "=")),
                      strchr(*parameter, '=') + 1);
}

/* FormData, with its random boundary made constant and its credential fields emptied. */
static const char *clean_multipart(struct arena *arena, const char *body)
{
    static const char boundary[] = "--boundary", field[] = "; name=\"";
    struct buffer out = {};
    body = text_replace(arena, body, arena_strndup(arena, body, strcspn(body, "\r\n")), boundary);
    for (const char *name, *value, *end; (name = strstr(body, field)) && (value = strstr(name, "\r\n\r\n")) &&
                                         (end = strstr(value + 2, "\r\n--boundary"));
         body = end) {
        name += strlen(field);
        bool is_secret = redact_is_credential_name(arena_strndup(arena, name, strcspn(name, "\"")));
        buffer_add(&out, body, (size_t)((is_secret ? value : end) - body));
        buffer_puts(&out, is_secret ? "\r\n\r\n[redacted]" : "");
    }
    buffer_puts(&out, body);
    return buffer_finish(&out, arena);
}

const char *har_clean_body(struct arena *arena, const secret_list *secrets, const char *url, const char *body)
{
    secret_list known = {secrets->items, secrets->count}; /* with no spare capacity, adding makes a copy */
    har_learn_from_url(arena, &known, url);
    cJSON *json = json_own(arena, json_parse_message(arena_strdup(arena, body), strlen(body)));
    if (json) {
        redact_json(arena, &known, json);
        return json_print_canonical(arena, json);
    }
    /* A form is a query without its question mark. */
    return redact_text(arena, &known,
                       arena_printf(arena, "&%s", text_starts_with(body, "--") ? clean_multipart(arena, body) : body)) +
           1;
}

const char *har_key(struct arena *arena, const struct corpus *corpus, const struct replay *replay, const char *method,
                    const char *url, const char *body)
{
    size_t path_end = strcspn(url, "?#");
    string_list given = url_parameters(arena, url), kept = {};
    FOR_EACH (parameter, given) {
        const char *name = arena_strndup(arena, *parameter, strcspn(*parameter, "="));
        if (!FIND(replay->ignore_params, name) && !redact_is_credential_name(name))
            *PUSH(arena, kept) = *parameter;
    }
    SORT_BY_NAME(kept);
    const char *address = arena_printf(arena, "%.*s?%s", (int)path_end, url, text_join(arena, &kept, "&"));
    return arena_printf(arena, "%s %s %s", method, redact_text(arena, &corpus->secrets, address),
                        *body ? digest_text(arena, har_clean_body(arena, &corpus->secrets, url, body)) : "");
}

struct indexer {
    struct arena *arena, *scratch;
    const struct corpus *corpus;
    const struct replay *replay;
    struct har *har;
    struct table home_paths;
    struct error *error;
};

/* Playwright can keep bodies in files beside the archive. */
static bool read_attachment(struct indexer *indexer, struct content *content, bool as_base64)
{
    struct bytes file;
    if (!content->file)
        return true;
    if (strchr(content->file, '/'))
        return fail(indexer->error, ERROR_INPUT, "%s: the body \"%s\" does not lie beside it", indexer->har->name,
                    content->file);
    if (!file_read(indexer->scratch,
                   path_join(indexer->scratch, path_folder(indexer->scratch, indexer->har->name), content->file),
                   HAR_FILE_LIMIT, &file, indexer->error))
        return false;
    content->text = as_base64 ? base64_encode(indexer->scratch, file.data, file.length) : (char *)file.data;
    content->encoding = as_base64 ? "base64" : nullptr;
    return true;
}

static void add_response(struct indexer *indexer, const struct entry *entry, const char *url,
                         const struct har_response *response)
{
    const char *key = har_key(indexer->scratch, indexer->corpus, indexer->replay, entry->method, url,
                              text_or(entry->posted.text, ""));
    har_response_list *responses = table_get(&indexer->har->responses, key);
    if (!responses)
        table_set(indexer->arena, &indexer->har->responses, arena_strdup(indexer->arena, key),
                  responses = NEW(indexer->arena, har_response_list));
    *PUSH(indexer->arena, *responses) = *response;
}

static void add_entry(struct indexer *indexer, const struct entry *entry, const struct url *url, const char *home)
{
    struct arena *arena = indexer->arena;
    const char *text = text_or(entry->content.text, "");
    struct har_response response = {entry->status, .base64 = text_equal(entry->content.encoding, "base64")
                                                                 ? arena_strdup(arena, text)
                                                                 : base64_encode(arena, text, strlen(text))};
    FOR_EACH (header, entry->headers)
        if (har_keeps_header(header->name))
            *PUSH(arena, response.headers) =
                (struct pair){arena_strdup(arena, header->name), text_printable(arena, header->value)};
    if (!text_equal(url->origin, HAR_HOME)) {
        add_response(indexer, entry, arena_printf(indexer->scratch, "%s%s", url->origin, url->path), &response);
        if (!FIND(indexer->har->origins, url->origin))
            *PUSH(arena, indexer->har->origins) = arena_strdup(arena, url->origin);
    }
    if (text_equal(url->origin, HAR_HOME) || text_equal(url->origin, home)) {
        add_response(indexer, entry, arena_printf(indexer->scratch, HAR_HOME "%s", url->path), &response);
        const char *path = arena_strndup(arena, url->path, strcspn(url->path, "?#"));
        if (!table_get(&indexer->home_paths, path))
            *PUSH(arena, indexer->har->home_paths) = path;
        table_set(indexer->scratch, &indexer->home_paths, path, path);
    }
}

static bool index_entries(struct indexer *indexer, const struct log *log, bool is_ours)
{
    const char *home = nullptr;
    FOR_EACH (entry, log->entries) {
        struct url url;
        if (!url_is_web(entry->url) || !url_parse(indexer->scratch, entry->url, &url))
            continue;
        /* Another tool's archive begins with the page itself. */
        if (!is_ours && !home && text_starts_with(text_or(entry->content.mime_type, ""), "text/html"))
            home = url.origin;
        if (!read_attachment(indexer, &entry->content, true) || !read_attachment(indexer, &entry->posted, false))
            return false;
        /* A failure, a revalidation and a body that the tool dropped cannot stand in for a response. */
        bool has_body = entry->content.text || entry->content.size <= 0 || text_equal(entry->method, "HEAD");
        if (entry->status >= 200 && entry->status <= 599 && entry->status != 304 && has_body)
            add_entry(indexer, entry, &url, home);
    }
    return true;
}

const struct har *har_open(struct arena *arena, const struct corpus *corpus, const struct replay *replay,
                           struct error *error)
{
    struct indexer indexer = {arena, arena_new(), corpus, replay, NEW(arena, struct har), .error = error};
    const char *name = indexer.har->name = corpus_path(arena, corpus, replay->har);
    struct log log = {};
    const cJSON *json = json_read_file(indexer.scratch, name, HAR_FILE_LIMIT, error);
    bool ok = json &&
              shape_read(&(struct reader){indexer.scratch, name, error, .lenient = true}, &log_shape, json, &log) &&
              index_entries(&indexer, &log, text_equal(json_string(json, "log.creator.name"), "framegate"));
    if (!path_is_file(name))
        error_set(error, ERROR_INPUT, "there is no recording %s: make it with `framegate record`", name);
    arena_free(indexer.scratch);
    return ok ? indexer.har : nullptr;
}
