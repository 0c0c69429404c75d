#include "base/url.h"

#include <ctype.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/text.h"

bool url_is_web(const char *text)
{
    return strncasecmp(text, "http://", 7) == 0 || strncasecmp(text, "https://", 8) == 0;
}

static char *lower_case(struct arena *arena, const char *text)
{
    char *copy = arena_strdup(arena, text);
    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return copy;
}

bool url_parse(struct arena *arena, const char *text, struct url *url)
{
    size_t scheme_length = strcspn(text, ":/?#");
    if (!text_starts_with(text + scheme_length, "://"))
        return false;
    size_t authority_end = scheme_length + 3 + strcspn(text + scheme_length + 3, "/?#\\");
    struct evhttp_uri *uri = evhttp_uri_parse(arena_strndup(arena, text, authority_end));
    bool ok = uri && evhttp_uri_get_scheme(uri) && evhttp_uri_get_host(uri) && *evhttp_uri_get_host(uri);
    if (ok) {
        url->scheme = lower_case(arena, evhttp_uri_get_scheme(uri));
        url->host = lower_case(arena, evhttp_uri_get_host(uri));
        int usual_port = text_equal(url->scheme, "https") || text_equal(url->scheme, "wss") ? 443 : 80;
        url->port = evhttp_uri_get_port(uri) < 0 ? usual_port : evhttp_uri_get_port(uri);
        url->origin = url->port == usual_port ? arena_printf(arena, "%s://%s", url->scheme, url->host)
                                              : arena_printf(arena, "%s://%s:%d", url->scheme, url->host, url->port);
        url->userinfo = arena_strdup(arena, evhttp_uri_get_userinfo(uri));
        url->path = arena_printf(arena, "%s%s", text[authority_end] == '/' ? "" : "/", text + authority_end);
    }
    if (uri)
        evhttp_uri_free(uri);
    return ok;
}

bool url_host_is_loopback(const char *host)
{
    return text_equal(host, "localhost") || text_equal(host, "127.0.0.1") || text_equal(host, "[::1]");
}

bool url_is_host_pattern(const char *host)
{
    host += text_starts_with(host, "*.") ? 2 : 0;
    const char *allowed = *host == '[' ? "[]:0123456789abcdef" : "abcdefghijklmnopqrstuvwxyz0123456789.-_";
    return *host && !host[strspn(host, allowed)];
}

static const char *encode(struct arena *arena, const char *text)
{
    char *encoded = or_out_of_memory(evhttp_uriencode(text, -1, false));
    arena_defer(arena, free, encoded);
    return encoded;
}

char *url_encode_path(struct arena *arena, const char *path)
{
    return text_replace(arena, encode(arena, path), "%2F", "/");
}

char *url_as_requested(struct arena *arena, const char *text)
{
    const char *path_end = url_is_web(text) || *text == '/' ? text + strcspn(text, "?") : text;
    struct buffer url = {};
    for (const char *c = text; *c; c++) {
        bool is_encoded = (unsigned char)*c > '~' || strchr(c < path_end ? " \"<>^`{|}" : " \"<>", *c);
        buffer_printf(&url, is_encoded ? "%%%02X" : "%c", (unsigned char)*c);
    }
    return buffer_finish(&url, arena);
}

string_list url_parameters(struct arena *arena, const char *url)
{
    const char *query = url + strcspn(url, "?#");
    return text_split(arena, arena_strndup(arena, query, strcspn(query, "#")), "?&");
}

char *url_with_parameter(struct arena *arena, const char *url, const char *name, const char *value)
{
    size_t length = strcspn(url, "?#");
    const char *start = arena_printf(arena, "%s=", encode(arena, name));
    string_list given = url_parameters(arena, url), kept = {};
    FOR_EACH (parameter, given)
        if (!text_starts_with(*parameter, start))
            *PUSH(arena, kept) = *parameter;
    *PUSH(arena, kept) = arena_printf(arena, "%s%s", start, encode(arena, value));
    return arena_printf(arena, "%.*s?%s", (int)length, url, text_join(arena, &kept, "&"));
}

char *url_without_secrets(struct arena *arena, const char *text)
{
    static const char *const harmless[] = {"f", "limit", "collections", "sortby", "datetime", nullptr};
    struct url url;
    if (!url_parse(arena, text, &url))
        return arena_printf(arena, "%.*s:", (int)strcspn(text, ":"), text);
    string_list parameters = url_parameters(arena, url.path);
    FOR_EACH (parameter, parameters) {
        const char *name = arena_strndup(arena, *parameter, strcspn(*parameter, "="));
        if (text_index(harmless, name) < 0)
            *parameter = strchr(*parameter, '=') ? arena_printf(arena, "%s=[redacted]", name) : "[redacted]";
    }
    return arena_printf(arena, "%s%.*s%s%s", url.origin, (int)strcspn(url.path, "?#"), url.path,
                        parameters.count ? "?" : "", text_join(arena, &parameters, "&"));
}

char *url_decode(struct arena *arena, const char *text, size_t length)
{
    size_t decoded_length = 0;
    char *decoded = or_out_of_memory(evhttp_uridecode(arena_strndup(arena, text, length), false, &decoded_length));
    arena_defer(arena, free, decoded);
    return strlen(decoded) == decoded_length ? decoded : nullptr;
}
