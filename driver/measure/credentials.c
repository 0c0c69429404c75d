#include "measure/credentials.h"

#include "base/text.h"
#include "base/url.h"

static struct url page_url(struct visit *visit)
{
    struct url url = {.host = "", .origin = ""};
    url_parse(visit->arena, visit->url, &url);
    return url;
}

/* A state that was saved from a development server applies to the page on whatever loopback name and port it has. */
static bool means_the_page(const struct url *page, const char *host)
{
    return url_host_is_loopback(host) && url_host_is_loopback(page->host);
}

const char *credentials_cookies(struct visit *visit)
{
    struct url page = page_url(visit);
    cJSON *cookies = json_own(visit->arena, cJSON_CreateArray());
    FOR_EACH (cookie, visit->settings->storage.cookies) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToArray(cookies, json);
        cJSON_AddStringToObject(json, "name", cookie->name);
        cJSON_AddStringToObject(json, "value", cookie->value);
        cJSON_AddStringToObject(json, "domain",
                                !cookie->domain || means_the_page(&page, cookie->domain) ? page.host : cookie->domain);
        cJSON_AddStringToObject(json, "path", text_or(cookie->path, "/"));
        cJSON_AddBoolToObject(json, "httpOnly", cookie->http_only);
        cJSON_AddBoolToObject(json, "secure", cookie->secure);
        if (cookie->same_site)
            cJSON_AddStringToObject(json, "sameSite", cookie->same_site);
        if (cookie->expires > 0)
            cJSON_AddNumberToObject(json, "expires", cookie->expires);
    }
    return json_print(visit->arena, cookies);
}

static void add_pair(cJSON *array, const char *name, const char *value)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddStringToObject(json, "value", value);
    cJSON_AddItemToArray(array, json);
}

const char *credentials_local_storage(struct visit *visit)
{
    struct url page = page_url(visit), saved;
    cJSON *origins = json_own(visit->arena, cJSON_CreateArray());
    FOR_EACH (origin, visit->settings->storage.origins) {
        bool own = url_parse(visit->arena, origin->origin, &saved) && means_the_page(&page, saved.host);
        cJSON *json = cJSON_CreateObject(), *entries = cJSON_AddArrayToObject(json, "localStorage");
        cJSON_AddItemToArray(origins, json);
        cJSON_AddStringToObject(json, "origin", own ? page.origin : origin->origin);
        FOR_EACH (entry, origin->local_storage)
            add_pair(entries, entry->name, entry->value);
    }
    return json_print(visit->arena, origins);
}
