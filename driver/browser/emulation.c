#include "browser/emulation.h"

#include "base/text.h"

static const char timezone_method[] = "Emulation.setTimezoneOverride", locale_method[] = "Emulation.setLocaleOverride",
                  cookies_method[] = "Storage.setCookies", network_method[] = "Network.emulateNetworkConditions";

static const char *network_fields(struct tab *tab, const struct network_limits *given, bool offline)
{
    struct network_limits limits = given ? *given : (struct network_limits){};
    return arena_printf(tab->arena, "\"offline\":%s,\"latency\":%g,\"downloadThroughput\":%g,\"uploadThroughput\":%g",
                        json_boolean(offline), limits.latency_ms, limits.download_kbps * 125, limits.upload_kbps * 125);
}

static void emulate_device(struct tab *tab, const char *session, enum target_kind kind, const struct settings *settings)
{
    tab_post(tab, session, "Emulation.setEmulatedMedia",
             "\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":\"%s\"},"
             "{\"name\":\"prefers-reduced-motion\",\"value\":\"%s\"}]",
             color_scheme_names[settings->color_scheme], reduced_motion_names[settings->reduced_motion]);
    if (settings->touch)
        tab_post(tab, session, "Emulation.setTouchEmulationEnabled", "\"enabled\":true,\"maxTouchPoints\":5");
    const struct geolocation *position = settings->geolocation;
    if (!position || kind != TARGET_PAGE)
        return;
    tab_post(tab, "", "Browser.setPermission",
             "\"permission\":{\"name\":\"geolocation\"},\"setting\":\"granted\",\"browserContextId\":\"%s\"",
             tab->context_id);
    tab_post(tab, session, "Emulation.setGeolocationOverride",
             "\"longitude\":%.17g,\"latitude\":%.17g,\"accuracy\":%.17g", position->longitude, position->latitude,
             position->accuracy);
}

void target_emulate(struct tab *tab, const char *session, enum target_kind kind, const struct settings *settings,
                    bool offline)
{
    if (settings->network || offline)
        tab_post(tab, session, network_method, "%s", network_fields(tab, settings->network, offline));
    const char *locale = json_quote(tab->arena, settings->locale);
    tab_post(tab, session, "Emulation.setUserAgentOverride", "\"userAgent\":\"\",\"acceptLanguage\":%s", locale);
    if (kind != TARGET_PAGE && kind != TARGET_FRAME)
        return;
    tab_post(tab, session, timezone_method, "\"timezoneId\":%s", json_quote(tab->arena, settings->timezone));
    tab_post(tab, session, locale_method, "\"locale\":%s", locale);
    tab_post(tab, session, "Emulation.setFocusEmulationEnabled", "\"enabled\":true");
    emulate_device(tab, session, kind, settings);
    if (settings->cpu_throttle > 1)
        tab_post(tab, session, "Emulation.setCPUThrottlingRate", "\"rate\":%g", settings->cpu_throttle);
}

void target_stop_animations(struct tab *tab, const char *session)
{
    tab_post(tab, session, "Animation.setPlaybackRate", "\"playbackRate\":0");
}

bool tab_set_offline(struct tab *tab, const struct network_limits *limits, bool offline, struct error *error)
{
    /* The page comes last: once it hears that it is offline, its workers must be too. Any of those may have ended. */
    for (size_t i = tab->sessions.count; i--;) {
        const struct cdp_call *call = cdp_send(tab->cdp, tab->arena, tab->sessions.items[i], network_method, "%s",
                                               network_fields(tab, limits, offline));
        if (!(i ? tab_await_reply : tab_await)(tab, call, error))
            return false;
    }
    return true;
}

bool tab_set_viewport(struct tab *tab, const number_list *size, struct error *error)
{
    return tab_await(tab,
                     cdp_send(tab->cdp, tab->arena, tab->session, "Emulation.setDeviceMetricsOverride",
                              "\"width\":%1$.0f,\"height\":%2$.0f,\"screenWidth\":%1$.0f,\"screenHeight\":%2$.0f,"
                              "\"deviceScaleFactor\":0,\"mobile\":false",
                              size->items[0], size->items[1]),
                     error);
}

void tab_set_cookies(struct tab *tab, const cookie_list *cookies)
{
    cJSON *array = json_own(tab->arena, cJSON_CreateArray());
    FOR_EACH (cookie, *cookies) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToArray(array, json);
        cJSON_AddStringToObject(json, "name", cookie->name);
        cJSON_AddStringToObject(json, "value", cookie->value);
        cJSON_AddStringToObject(json, "domain", cookie->domain);
        cJSON_AddStringToObject(json, "path", cookie->path);
        cJSON_AddBoolToObject(json, "httpOnly", cookie->http_only);
        cJSON_AddBoolToObject(json, "secure", cookie->secure);
        if (cookie->same_site)
            cJSON_AddStringToObject(json, "sameSite", cookie->same_site);
        if (cookie->expires > 0)
            cJSON_AddNumberToObject(json, "expires", cookie->expires);
    }
    tab_post(tab, "", cookies_method, "\"browserContextId\":\"%s\",\"cookies\":%s", tab->context_id,
             json_print(tab->arena, array));
}

const char *tab_refused_setting(const struct tab *tab)
{
    const char *method = tab->refused ? tab->refused->method : nullptr;
    return method == timezone_method || method == locale_method || method == cookies_method ? tab->refused->problem
                                                                                            : nullptr;
}
