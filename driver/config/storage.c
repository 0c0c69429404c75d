#include "config/storage.h"

#include <string.h>

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"
#include "base/url.h"

constexpr int MAX_COOKIES = 3300; /* as many as Chromium keeps */
constexpr int OPAQUE_COOKIE_LENGTH = 16;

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

static const struct field origin_fields[] = {
    {FIELD("origin", STRING, stored_origin, origin), .required = true},
    {FIELD("localStorage", OBJECT, stored_origin, local_storage), nullptr, FIELD_LIST, &name_value_shape},
};
static const struct shape origin_shape = {SHAPE("origin", stored_origin, origin_fields)};

static const struct field state_fields[] = {
    {FIELD("cookies", OBJECT, storage_state, cookies), nullptr, FIELD_LIST, &cookie_shape, .required = true},
    {FIELD("origins", OBJECT, storage_state, origins), nullptr, FIELD_LIST, &origin_shape},
};
static const struct shape state_shape = {SHAPE("storageState", storage_state, state_fields)};

/* Apps keep their tokens in localStorage either bare or inside JSON. */
static void add_nested_secrets(struct arena *arena, secret_list *secrets, const cJSON *json)
{
    if (cJSON_IsString(json) && json->string && redact_is_credential_name(json->string))
        secrets_add(arena, secrets, json->valuestring, nullptr);
    for (const cJSON *child = json ? json->child : nullptr; child; child = child->next)
        add_nested_secrets(arena, secrets, child);
}

static void add_named_secret(struct arena *arena, secret_list *secrets, const char *name, const char *value)
{
    if (!redact_is_credential_name(name))
        return;
    const char *space = strrchr(value, ' '); /* "Bearer TOKEN" */
    secrets_add(arena, secrets, space ? space + 1 : value, nullptr);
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
    FOR_EACH (cookie, state->cookies) {
        add_named_secret(arena, &corpus->secrets, cookie->name, cookie->value);
        if (strlen(cookie->value) >= OPAQUE_COOKIE_LENGTH)
            secrets_add(arena, &corpus->secrets, cookie->value, nullptr);
    }
    FOR_EACH (origin, state->origins) {
        FOR_EACH (entry, origin->local_storage) {
            add_named_secret(arena, &corpus->secrets, entry->name, entry->value);
            add_nested_secrets(arena, &corpus->secrets, json_own(arena, cJSON_Parse(entry->value)));
        }
    }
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
        add_named_secret(arena, &corpus->secrets, cookie->name, cookie->value);
    }
    settings->storage = state;
    FOR_EACH (headers, settings->headers)
        FOR_EACH (header, headers->headers)
            add_named_secret(arena, &corpus->secrets, header->name, header->value);
    return true;
}
