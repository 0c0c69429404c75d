#include "config/storage.h"

#include <string.h>

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"
#include "base/url.h"

constexpr int MAX_COOKIES = 3300; /* as many as Chromium keeps */

static const struct field cookie_fields[] = {
    {FIELD("name", STRING, cookie, name), .required = true},
    {FIELD("value", STRING, cookie, value), "Take a credential from the environment: ${env:NAME}.", .required = true},
    {FIELD("domain", STRING, cookie, domain), "By default the page's host."},
    {FIELD("path", STRING, cookie, path)},
    {FIELD("expires", NUMBER, cookie, expires), "Seconds since 1970, or -1 for a session cookie.", .initial = -1},
    {FIELD("httpOnly", BOOL, cookie, http_only)},
    {FIELD("secure", BOOL, cookie, secure)},
    {FIELD("sameSite", STRING, cookie, same_site), "Strict, Lax or None."},
};
const struct shape cookie_shape = {SHAPE("cookie", cookie, cookie_fields)};

static bool check_headers(struct reader *reader, const cJSON *json, void *value)
{
    struct origin_headers *headers = value;
    struct url url;
    if (!headers->origin)
        return true;
    if (!url_is_web(headers->origin) || !url_parse(reader->arena, headers->origin, &url) || url.path[1])
        return reader_fail(reader, "origin", "expected an origin with no path, such as https://tiles.example.com");
    headers->origin = url.origin;
    return true;
}

static const struct field header_fields[] = {
    {FIELD("origin", STRING, origin_headers, origin), "The only origin that gets them; by default the page's own."},
    {FIELD("set", STRING, origin_headers, headers), "Header names and values.", FIELD_MAP, .required = true},
};
const struct shape origin_headers_shape = {SHAPE("headers", origin_headers, header_fields), .check = check_headers};

static const struct field entry_fields[] = {
    {FIELD("name", STRING, pair, name), .required = true},
    {FIELD("value", STRING, pair, value), .required = true},
};
const struct shape name_value_shape = {SHAPE("entry", pair, entry_fields)};

static bool check_origin(struct reader *reader, const cJSON *json, void *value)
{
    struct stored_origin *origin = value;
    struct url url;
    if (origin->databases && !cJSON_IsArray(origin->databases))
        return reader_fail(reader, "indexedDB", "expected an array");
    if (origin->files && !cJSON_IsArray(origin->files))
        return reader_fail(reader, "opfs", "expected an array");
    if (url_is_web(origin->origin) && url_parse(reader->arena, origin->origin, &url))
        origin->origin = url.origin;
    else if (origin_has_databases(origin))
        return reader_fail(reader, "origin", "expected an origin such as https://maps.example.com");
    return true;
}

static const struct field origin_fields[] = {
    {FIELD("origin", STRING, stored_origin, origin), .required = true},
    {FIELD("localStorage", OBJECT, stored_origin, local_storage), nullptr, FIELD_LIST, &name_value_shape},
    {FIELD("indexedDB", JSON, stored_origin, databases)},
    {FIELD("opfs", JSON, stored_origin, files)},
};
static const struct shape origin_shape = {SHAPE("origin", stored_origin, origin_fields), .check = check_origin};

static const struct field state_fields[] = {
    {FIELD("cookies", OBJECT, storage_state, cookies), nullptr, FIELD_LIST, &cookie_shape, .required = true},
    {FIELD("origins", OBJECT, storage_state, origins), nullptr, FIELD_LIST, &origin_shape},
};
static const struct shape state_shape = {SHAPE("storageState", storage_state, state_fields)};

/* Apps keep their tokens bare or inside JSON. A name is a value's key; or, as in Playwright's encodings and in a
 * database's records, the string before it. */
static void learn_nested(struct arena *arena, secret_list *secrets, const cJSON *json)
{
    const char *previous = "";
    for (const cJSON *child = json ? json->child : nullptr; child; child = child->next) {
        if (cJSON_IsString(child)) {
            secrets_learn(arena, secrets, text_or(child->string, ""), child->valuestring);
            secrets_learn(arena, secrets, previous, child->valuestring);
        }
        if (cJSON_IsString(child) && strchr("{[\"", *child->valuestring)) {
            cJSON *inner = json_own(arena, cJSON_Parse(child->valuestring));
            secrets_learn(arena, secrets, previous, json_string(inner, ""));
            learn_nested(arena, secrets, inner);
        }
        learn_nested(arena, secrets, child);
        previous = text_or(child->valuestring, "");
    }
}

static bool read_state(struct arena *arena, struct corpus *corpus, const char *path, struct storage_state *state,
                       struct error *error)
{
    const cJSON *json = json_read_file(arena, path, INPUT_FILE_LIMIT, error);
    struct reader reader = {arena, path, error, .lenient = true};
    if (!json || !shape_read(&reader, &state_shape, json, state))
        return false;
    if (state->cookies.count > MAX_COOKIES)
        return reader_fail(&reader, "cookies", "at most %d are allowed", MAX_COOKIES);
    FOR_EACH (cookie, state->cookies)
        secrets_learn_cookie(arena, &corpus->secrets, cookie->name, cookie->value);
    learn_nested(arena, &corpus->secrets, json_get(json, "origins"));
    return true;
}

bool storage_load(struct arena *arena, struct corpus *corpus, struct table *read_files, struct settings *settings,
                  struct error *error)
{
    const char *path = text_or(settings->storage_state_path, "");
    struct storage_state *stored = table_get(read_files, path);
    if (!stored) {
        table_set(arena, read_files, path, stored = NEW(arena, struct storage_state));
        if (settings->storage_state_path &&
            !read_state(arena, corpus, path_join(arena, corpus->folder, path), stored, error))
            return false;
    }
    struct storage_state state = *stored;
    state.cookies.capacity = 0; /* so that adding to them makes a copy */
    FOR_EACH (cookie, settings->storage.cookies) {
        *PUSH(arena, state.cookies) = *cookie;
        secrets_learn(arena, &corpus->secrets, cookie->name, cookie->value);
    }
    settings->storage = state;
    FOR_EACH (headers, settings->headers)
        FOR_EACH (header, headers->headers)
            secrets_learn(arena, &corpus->secrets, header->name, header->value);
    return true;
}
