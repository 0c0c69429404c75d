#include "network/router.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "base/url.h"
#include "config/har.h"

struct router router_new(struct arena *arena, const struct site *site, const struct settings *settings,
                         const char *origin)
{
    return (struct router){
        site, settings, {arena, site, settings->replay, origin}, NEW_ARRAY(arena, int, settings->routes.count)};
}

/* A pattern that begins with a scheme begins the URL. One that ends in a name ends with it: /live is not in
 * /live-map.js. */
static bool route_matches(struct arena *scratch, const struct route *route, const char *url)
{
    if (route->folder)
        return text_starts_with(url, route->url);
    if (!text_matches(url, route->url))
        return false;
    /* No URL holds a line break, so that can mark its ends. */
    const char *marked = arena_printf(scratch, "\n%s\n", url),
               *pattern = arena_printf(scratch, "%s%s", url_is_web(route->url) ? "\n" : "", route->url);
    if (!*pattern || !isalnum((unsigned char)pattern[strlen(pattern) - 1]))
        return text_matches(marked, pattern);
    for (const char *end = "\n/?&=.:;,@%+("; *end; end++)
        if (text_matches(marked, arena_printf(scratch, "%s%c", pattern, *end)))
            return true;
    return false;
}

static bool is_blank_page(const struct router *router, const char *url)
{
    return router->settings->storage.origins.count && text_ends_with(url, ROUTER_BLANK_PATH);
}

static bool route_answers(const struct route *route)
{
    return route->folder || route->empty || route_is_fault(route);
}

static const char *header_prefix(const struct router *router, struct arena *arena, const struct origin_headers *headers)
{
    return arena_printf(arena, "%s/", text_or(headers->origin, router->replayer.origin));
}

string_list router_patterns(const struct router *router, struct arena *arena)
{
    string_list patterns = replay_patterns(&router->replayer, arena);
    FOR_EACH (headers, router->settings->headers)
        *PUSH(arena, patterns) = header_prefix(router, arena, headers);
    FOR_EACH (route, router->settings->routes)
        *PUSH(arena, patterns) = arena_printf(arena, "*%s", route->url);
    FOR_EACH (origin, router->settings->storage.origins)
        if (origin_has_databases(origin))
            *PUSH(arena, patterns) = "*" ROUTER_BLANK_PATH;
    return patterns;
}

bool router_stands_in(const struct router *router, struct arena *scratch, const char *url)
{
    FOR_EACH (route, router->settings->routes)
        if (route_matches(scratch, route, url) && route_answers(route) && url_is_web(url))
            return true;
    return is_blank_page(router, url) || replay_covers(&router->replayer, scratch, url);
}

bool router_refuses(const struct router *router, const char *url, int status)
{
    /* A websocket's URL begins with ws: where the page's has http:, and its refusal has no status. */
    bool is_socket = text_starts_with(url, "ws:");
    if (!is_socket && status != FEED_REFUSAL_STATUS)
        return false;
    struct arena *scratch = arena_new();
    struct url parts, page;
    bool is_ours = url_parse(scratch, url, &parts) && url_parse(scratch, router->replayer.origin, &page) &&
                   url_host_is_loopback(parts.host) && parts.port == page.port;
    const char *path = is_ours ? url_decode(scratch, parts.path, strcspn(parts.path, "?#")) : nullptr;
    const struct feed *feed = path ? FIND(router->settings->feeds, path) : nullptr;
    arena_free(scratch);
    for (size_t i = 0; feed && i < feed->connections.count; i++)
        if (feed->connections.items[i].refuse)
            return true;
    return false;
}

const struct route *router_unused_route(const struct router *router)
{
    FOR_EACH (route, router->settings->routes)
        if ((route_is_fault(route) || route->delay_ms) && !router->route_uses[route - router->settings->routes.items])
            return route;
    return nullptr;
}

/* If the headers let a page read the response, they now let this one: the origin that they named had another port. */
static pair_list for_this_page(struct arena *arena, const struct request_head *request, const pair_list *headers)
{
    pair_list all = {};
    FOR_EACH (header, *headers)
        if (strcasecmp(header->name, "Access-Control-Allow-Origin") != 0 &&
            strcasecmp(header->name, "Access-Control-Allow-Credentials") != 0)
            *PUSH(arena, all) = *header;
    if (har_header(headers, "Access-Control-Allow-Origin")) {
        *PUSH(arena, all) =
            (struct pair){"Access-Control-Allow-Origin", text_or(har_header(&request->headers, "Origin"), "*")};
        *PUSH(arena, all) = (struct pair){"Access-Control-Allow-Credentials", "true"};
    }
    return all;
}

/* The browser's own way to add headers would send them to every origin, and after every redirect. */
static pair_list with_added_headers(const struct router *router, struct arena *arena,
                                    const struct request_head *request)
{
    pair_list all = {};
    FOR_EACH (headers, router->settings->headers)
        FOR_EACH (header, headers->headers)
            if (text_starts_with(request->url, header_prefix(router, arena, headers)))
                *PUSH(arena, all) = *header;
    bool adds_any = all.count;
    FOR_EACH (header, request->headers)
        if (adds_any && !har_header(&all, header->name))
            *PUSH(arena, all) = *header;
    return all;
}

static void answer_with_nothing(struct arena *arena, int status, struct request_answer *answer)
{
    answer->kind = ANSWER_FULFIL;
    answer->status = status;
    answer->base64 = "";
    *PUSH(arena, answer->headers) = (struct pair){"Access-Control-Allow-Origin", "*"};
}

static void allow_preflight(struct arena *arena, const struct request_head *request, struct request_answer *answer)
{
    answer_with_nothing(arena, 204, answer);
    *PUSH(arena, answer->headers) =
        (struct pair){"Access-Control-Allow-Methods", har_header(&request->headers, "Access-Control-Request-Method")};
    *PUSH(arena, answer->headers) = (struct pair){
        "Access-Control-Allow-Headers", text_or(har_header(&request->headers, "Access-Control-Request-Headers"), "*")};
}

/* Returns whether a route has dealt with the request. */
static bool follow_routes(struct router *router, struct arena *arena, const char *url, struct request_answer *answer)
{
    FOR_EACH (route, router->settings->routes) {
        int *uses = &router->route_uses[route - router->settings->routes.items];
        if (!route_matches(arena, route, url) || (route->times && *uses >= route->times))
            continue;
        ++*uses;
        answer->delay_ms += route->delay_ms;
        answer->is_fault = route_is_fault(route);
        if (route->folder)
            answer->url = site_route_url(arena, router->site, route, url);
        else if (route->drop)
            answer->kind = ANSWER_RESET;
        else if (route->empty || route->status)
            answer_with_nothing(arena, route->empty ? 200 : route->status, answer);
        if (route_answers(route))
            return true;
    }
    return false;
}

struct request_answer router_answer(struct router *router, struct arena *arena, const struct request_head *request)
{
    struct request_answer answer = {ANSWER_GO_ON};
    if (is_blank_page(router, request->url)) {
        answer_with_nothing(arena, 200, &answer);
        *PUSH(arena, answer.headers) = (struct pair){"Content-Type", "text/html"};
    } else if (text_equal(request->method, "OPTIONS") &&
               har_header(&request->headers, "Access-Control-Request-Method")) {
        if (router_stands_in(router, arena, request->url))
            allow_preflight(arena, request, &answer);
    } else if (!follow_routes(router, arena, request->url, &answer)) {
        replay_answer(&router->replayer, arena, request, &answer);
    }
    answer.headers = answer.kind == ANSWER_GO_ON ? with_added_headers(router, arena, request)
                                                 : for_this_page(arena, request, &answer.headers);
    return answer;
}
