#include "measure/intercept.h"

#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/url.h"
#include "config/har.h"
#include "measure/recorder.h"
#include "measure/replay.h"

static bool route_matches(const struct route *route, const char *url)
{
    return route->folder ? text_starts_with(url, route->url) : text_matches(url, route->url);
}

static const char *header_prefix(struct visit *visit, struct arena *arena, const struct origin_headers *headers)
{
    return arena_printf(arena, "%s/", text_or(headers->origin, visit->origin));
}

void intercept_prepare_target(struct visit *visit, const char *session)
{
    struct arena *scratch = arena_new();
    string_list patterns = replay_patterns(visit, scratch);
    FOR_EACH (headers, visit->settings->headers)
        *PUSH(scratch, patterns) = header_prefix(visit, scratch, headers);
    FOR_EACH (route, visit->settings->routes)
        *PUSH(scratch, patterns) = arena_printf(scratch, "*%s", route->url);
    struct buffer list = {};
    FOR_EACH (pattern, patterns)
        buffer_join(&list, ",",
                    arena_printf(scratch, "{\"urlPattern\":%s}",
                                 json_quote(scratch, arena_printf(scratch, "%s*",
                                                                  text_replace(scratch, *pattern, "?", "\\?")))));
    if (visit->sampler->recorder)
        buffer_join(&list, ",", "{\"requestStage\":\"Response\"}");
    if (list.length)
        cdp_post(visit->tab->cdp, session, "Fetch.enable", "\"patterns\":[%s]", buffer_finish(&list, scratch));
    arena_free(scratch);
}

bool intercept_answers(struct visit *visit, struct arena *scratch, const char *url)
{
    FOR_EACH (route, visit->settings->routes)
        if (route_matches(route, url) && (route->folder || route->empty || route_is_fault(route)) && url_is_web(url))
            return true;
    return replay_covers(visit, scratch, url);
}

bool intercept_intended(const struct visit *visit, const char *url)
{
    FOR_EACH (feed, visit->settings->feeds)
        FOR_EACH (connection, feed->connections)
            if (connection->refuse && strstr(url, feed->path))
                return true;
    return false;
}

bool intercept_check_used(struct visit *visit, struct error *error)
{
    FOR_EACH (route, visit->settings->routes)
        if ((route_is_fault(route) || route->delay_ms) && !visit->route_uses[route - visit->settings->routes.items])
            return fail(error, ERROR_SUBJECT, "no request matched the route \"%s\", so its fault was not tested",
                        route->url);
    return true;
}

const char *paused_header(const struct paused *paused, const char *name)
{
    return cJSON_GetStringValue(
        cJSON_GetObjectItem(json_get(paused->params, "request.headers"), name)); /* ignores case */
}

const char *paused_har_url(const struct paused *paused)
{
    size_t length = strlen(paused->visit->origin);
    bool own = strncmp(paused->url, paused->visit->origin, length) == 0 && paused->url[length] == '/';
    return own ? arena_printf(paused->scratch, HAR_HOME "%s", paused->url + length) : paused->url;
}

static const char *header_list(struct arena *arena, const pair_list *headers)
{
    struct buffer list = {};
    FOR_EACH (header, *headers)
        buffer_join(&list, ",",
                    arena_printf(arena, "{\"name\":%s,\"value\":%s}", json_quote(arena, header->name),
                                 json_quote(arena, header->value)));
    return buffer_finish(&list, arena);
}

void paused_fulfil(const struct paused *paused, int status, const pair_list *headers, const char *base64)
{
    struct arena *scratch = paused->scratch;
    const char *origin = paused_header(paused, "Origin");
    pair_list all = {};
    bool readable = !headers;
    for (size_t i = 0; headers && i < headers->count; i++) {
        /* The origin that the server allowed had another port. */
        bool is_permission = strcasecmp(headers->items[i].name, "Access-Control-Allow-Origin") == 0;
        readable |= is_permission;
        if (!is_permission && strcasecmp(headers->items[i].name, "Access-Control-Allow-Credentials") != 0)
            *PUSH(scratch, all) = headers->items[i];
    }
    if (readable) {
        *PUSH(scratch, all) = (struct pair){"Access-Control-Allow-Origin", text_or(origin, "*")};
        *PUSH(scratch, all) = (struct pair){"Access-Control-Allow-Credentials", "true"};
    }
    cdp_post_at(
        paused->visit->tab->cdp, paused->due_ms, paused->session, "Fetch.fulfillRequest",
        "\"requestId\":%s,\"responseCode\":%d,\"responsePhrase\":\"Replayed\",\"responseHeaders\":[%s],\"body\":%s",
        paused->id, status, header_list(scratch, &all), json_quote(scratch, base64));
}

void paused_fail(const struct paused *paused, const char *reason)
{
    cdp_post_at(paused->visit->tab->cdp, paused->due_ms, paused->session, "Fetch.failRequest",
                "\"requestId\":%s,\"errorReason\":\"%s\"", paused->id, reason);
}

/* Network.setExtraHTTPHeaders would send them to every origin, and after every redirect. */
static void go_on(const struct paused *paused, const char *url)
{
    struct visit *visit = paused->visit;
    pair_list all = {};
    FOR_EACH (headers, visit->settings->headers)
        FOR_EACH (header, headers->headers)
            if (text_starts_with(paused->url, header_prefix(visit, paused->scratch, headers)))
                *PUSH(paused->scratch, all) = *header;
    const cJSON *own = json_get(paused->params, "request.headers"), *header = nullptr;
    cJSON_ArrayForEach (header, own)
        if (!har_header(&all, header->string))
            *PUSH(paused->scratch, all) = (struct pair){header->string, json_string(header, "")};
    cdp_post_at(visit->tab->cdp, paused->due_ms, paused->session, "Fetch.continueRequest",
                "\"requestId\":%s,\"headers\":[%s]%s", paused->id, header_list(paused->scratch, &all),
                url ? arena_printf(paused->scratch, ",\"url\":%s", json_quote(paused->scratch, url)) : "");
}

static void allow_preflight(const struct paused *paused)
{
    struct pair headers[] = {
        {"Access-Control-Allow-Origin", "*"},
        {"Access-Control-Allow-Methods", paused_header(paused, "Access-Control-Request-Method")},
        {"Access-Control-Allow-Headers", text_or(paused_header(paused, "Access-Control-Request-Headers"), "*")}};
    paused_fulfil(paused, 204, &(pair_list){headers, COUNT_OF(headers)}, "");
}

/* Returns whether the route has dealt with the request. */
static bool follow_route(struct paused *paused, const struct route *route)
{
    struct visit *visit = paused->visit;
    paused->due_ms += route->delay_ms;
    if (route_is_fault(route))
        table_set(visit->arena, &visit->intended_failures,
                  arena_strdup(visit->arena, json_string(paused->params, "networkId")), route);
    if (route->folder)
        go_on(paused, site_route_url(paused->scratch, visit->sampler->site, route, paused->url));
    else if (route->drop)
        paused_fail(paused, "ConnectionReset");
    else if (route->empty || route->status)
        paused_fulfil(paused, route->empty ? 200 : route->status, nullptr, "");
    return route->folder || route->empty || route_is_fault(route);
}

static void on_request(struct paused *paused)
{
    struct visit *visit = paused->visit;
    if (text_equal(paused->method, "OPTIONS") && paused_header(paused, "Access-Control-Request-Method")) {
        if (intercept_answers(visit, paused->scratch, paused->url))
            allow_preflight(paused);
        else
            go_on(paused, nullptr);
        return;
    }
    FOR_EACH (route, visit->settings->routes) {
        int *uses = &visit->route_uses[route - visit->settings->routes.items];
        if (!route_matches(route, paused->url) || (route->times && *uses >= route->times))
            continue;
        ++*uses;
        if (follow_route(paused, route))
            return;
    }
    if (!replay_answer(paused))
        go_on(paused, nullptr);
}

void intercept_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                       const cJSON *params)
{
    if (!text_equal(method, "Fetch.requestPaused"))
        return;
    struct paused paused = {visit,
                            scratch,
                            session,
                            params,
                            json_quote(scratch, json_string(params, "requestId")),
                            json_string(params, "request.url"),
                            json_string(params, "request.method"),
                            clock_now_ms()};
    if (json_get(params, "responseStatusCode") || json_get(params, "responseErrorReason"))
        recorder_take(&paused);
    else
        on_request(&paused);
}
