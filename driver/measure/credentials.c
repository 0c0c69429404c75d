#include "measure/credentials.h"

#include "base/text.h"
#include "base/url.h"

static struct url parts_of(struct arena *arena, const char *page_url)
{
    struct url url = {.host = "", .origin = ""};
    url_parse(arena, page_url, &url);
    return url;
}

/* A state that was saved from a development server applies to the page on whatever loopback name and port it has. */
static bool means_the_page(const struct url *page, const char *host)
{
    return url_host_is_loopback(host) && url_host_is_loopback(page->host);
}

cookie_list credentials_cookies(struct arena *arena, const struct storage_state *storage, const char *page_url)
{
    struct url page = parts_of(arena, page_url);
    cookie_list cookies = {};
    FOR_EACH (given, storage->cookies) {
        struct cookie *cookie = PUSH(arena, cookies);
        *cookie = *given;
        cookie->domain = !given->domain || means_the_page(&page, given->domain) ? page.host : given->domain;
        cookie->path = text_or(given->path, "/");
    }
    return cookies;
}

const char *credentials_origin(struct arena *arena, const struct stored_origin *origin, const char *page_url)
{
    struct url page = parts_of(arena, page_url);
    return means_the_page(&page, parts_of(arena, origin->origin).host) ? page.origin : origin->origin;
}

const char *credentials_local_storage(struct arena *arena, const struct storage_state *storage, const char *page_url)
{
    cJSON *origins = json_own(arena, cJSON_CreateArray());
    FOR_EACH (origin, storage->origins) {
        cJSON *json = cJSON_CreateObject(), *entries = cJSON_AddArrayToObject(json, "localStorage");
        cJSON_AddItemToArray(origins, json);
        cJSON_AddStringToObject(json, "origin", credentials_origin(arena, origin, page_url));
        FOR_EACH (entry, origin->local_storage)
            json_add_pair(entries, entry->name, entry->value);
    }
    return json_print(arena, origins);
}
