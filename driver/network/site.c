#include "network/site.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "base/url.h"
#include "config/corpus.h"
#include "network/http_client.h"
#include "network/range.h"

constexpr int PING_TIMEOUT_MS = 2000;
constexpr int PING_INTERVAL_US = 10000;
constexpr int SERVER_END_PATIENCE_MS = 1000;

/* Where our server has the folder of a route. */
static const char *route_prefix(struct arena *arena, const struct route *route)
{
    return arena_printf(arena, "/_routes/%.8s/", digest_text(arena, route->folder));
}

static const char *random_query(struct arena *arena)
{
    unsigned char bytes[16];
    if (getentropy(bytes, sizeof bytes) != 0)
        abort();
    return arena_printf(arena, "?%s", digest_bytes(arena, bytes, sizeof bytes));
}

/* `written` is the folder as the corpus names it. */
static bool add_folder(struct site *site, const struct site *sibling, mount_list *mounts, const char *prefix,
                       const char *written, struct error *error)
{
    const struct pair *moved = FIND(site->corpus->moved_folders, written);
    const char *folder = moved ? moved->value : corpus_path(site->arena, site->corpus, written);
    if (!folder)
        return true;
    if (!mounts_add(site->arena, mounts, prefix, folder, error))
        return false;
    const struct mount *added = &mounts->items[mounts->count - 1],
                       *other = sibling ? FIND(sibling->serving.mounts, added->prefix) : nullptr;
    if (other && text_equal(other->folder, added->folder) &&
        !corpus_declares_shared(site->arena, site->corpus, written) &&
        !text_equal(path_real(site->arena, site->root), path_real(site->arena, sibling->root)))
        *PUSH(site->arena, site->borrowed_prefixes) = added->prefix;
    return true;
}

static bool start_our_server(struct arena *arena, struct site *site, const struct site *sibling, struct error *error)
{
    const struct corpus *corpus = site->corpus;
    const struct server_settings *settings = &corpus->server;
    const char *base_path = mounts_prefix(arena, settings->base_path);
    struct server_options options = {
        .port = settings->port,
        .fallback = settings->fallback ? arena_printf(arena, "%s%s", base_path, settings->fallback) : nullptr,
        .route_query = random_query(arena),
        .cross_origin_isolated = settings->cross_origin_isolated,
    };
    bool serves_pages = !site->base_url,
         ok = !serves_pages || mounts_add(arena, &options.mounts, base_path, site->root, error);
    FOR_EACH (scenario, corpus->scenarios)
        FOR_EACH (route, scenario->settings.routes)
            if (ok && route->folder && !FIND(options.mounts, route_prefix(arena, route)))
                ok = add_folder(site, sibling, &options.mounts, route_prefix(arena, route), route->folder, error);
    FOR_EACH (mount, corpus->mounts)
        ok = ok && add_folder(site, sibling, &options.mounts, mount->name, mount->value, error);
    if (!ok)
        return fail(error, ERROR_INPUT, "%s: %s", text_or(corpus->file, corpus->id), error->message);
    site->serving = options;
    site->server = sibling && sibling->server ? sibling->server : server_start(arena, &site->serving, error);
    site->is_ours = serves_pages;
    if (site->server && serves_pages)
        site->base_url = arena_printf(arena, "http://%s:%d%s", text_or(settings->host, "127.0.0.1"),
                                      server_port(site->server), url_encode_path(arena, base_path));
    return site->server != nullptr;
}

static void ask_server_to_end(void *process)
{
    process_ask_to_end(process, SERVER_END_PATIENCE_MS);
}

/* `status` is 0 if nothing answered in time. */
static bool ping(const char *url, int *status, struct error *error)
{
    struct arena *scratch = arena_new();
    const struct http_request request = {url, .timeout_ms = PING_TIMEOUT_MS, .skip_body = true, .is_direct = true};
    struct http_response response;
    struct error trouble;
    bool ok = http_get(scratch, &request, &response, &trouble) || trouble.kind == ERROR_SUBJECT;
    *status = response.status;
    arena_free(scratch);
    return ok || fail(error, trouble.kind, "%s", trouble.message);
}

static bool await_server(struct arena *arena, struct process *process, const struct url *url, double deadline_ms,
                         struct error *error)
{
    const char *address = arena_printf(arena, "%s%s", url->origin, url->path);
    for (int status; ping(address, &status, error); usleep(PING_INTERVAL_US)) {
        if (status && status < 500)
            return true;
        if (process_has_ended(process) && process->status)
            return fail(error, ERROR_SUBJECT, "%s", process_describe_end(arena, process->status));
        if (!clock_within(deadline_ms, error))
            return error->kind == ERROR_DEADLINE &&
                   fail(error, ERROR_SUBJECT, "%s at %s when server.timeoutMs ran out",
                        status ? "gave only server errors" : "did not answer", url->origin);
    }
    return false;
}

static bool start_users_server(struct arena *arena, const struct corpus *corpus, const struct server_settings *settings,
                               struct error *error)
{
    struct url url;
    if (!url_parse(arena, settings->url, &url) || !text_equal(url.scheme, "http"))
        return fail(error, ERROR_INPUT, "%s: $.server.url: with a command, this must be an http URL", corpus->file);
    int status = 0;
    if (!ping(settings->url, &status, error))
        return false;
    if (status)
        return fail(error, ERROR_MACHINE,
                    "something answers at %s already, and might serve another build. Stop it, "
                    "or leave out server.command to measure it.",
                    url.origin);
    const char *scratch = folder_scratch(arena, error);
    if (!scratch)
        return false;
    struct process_options options = {process_shell(arena, settings->command), corpus->folder,
                                      .log = path_join(arena, scratch, "server.log")};
    struct process *process = process_start(arena, &options, error);
    if (!process)
        return false;
    arena_defer(arena, ask_server_to_end, process);
    if (await_server(arena, process, &url, clock_now_ms() + settings->timeout_ms, error))
        return true;
    return error->kind == ERROR_SUBJECT &&
           fail(error, ERROR_SUBJECT, "%s",
                redact_text(arena, &corpus->secrets,
                            arena_printf(arena, "the server command `%s` %s. Its last output:\n%s", settings->command,
                                         error->message, process_log_tail(arena, options.log))));
}

static bool needs_server(const struct site *site)
{
    FOR_EACH (scenario, site->corpus->scenarios) {
        FOR_EACH (route, scenario->settings.routes)
            if (route->folder)
                return true;
        if (!site->base_url && scenario->page && !url_is_web(scenario->page))
            return true;
    }
    return false;
}

struct site *site_open(struct arena *arena, const struct corpus *corpus, const char *build, const struct site *sibling,
                       struct error *error)
{
    bool build_is_url = build && url_is_web(build);
    struct server_settings own = corpus->server;
    if (own.command) {
        const char *port = arena_printf(arena, "%d", server_free_port());
        own.command = text_replace(arena, own.command, SERVER_PORT_MARK, port);
        own.url = text_replace(arena, own.url, SERVER_PORT_MARK, port);
    }
    const char *url = build_is_url ? build : build ? nullptr : own.url;
    struct site *site = NEW(arena, struct site);
    *site = (struct site){corpus, build && !build_is_url ? build : corpus_path(arena, corpus, corpus->root),
                          .arena = arena};
    if (url)
        site->base_url = text_ends_with(url, "/") ? url : arena_printf(arena, "%s/", url);
    if ((!build && own.command && !start_users_server(arena, corpus, &own, error)) ||
        (needs_server(site) && !start_our_server(arena, site, sibling, error)))
        return nullptr;
    site->home_url = text_or(url, site->base_url);
    site->twin_build = text_or(build, own.command ? url : nullptr);
    struct url parts;
    if (site->base_url && url_parse(arena, site->base_url, &parts))
        site->origin = parts.origin;
    return site;
}

void site_activate(struct site *site, const feed_list *feeds)
{
    if (!site->server)
        return;
    struct server_options *options = &site->serving;
    if (feeds->count) {
        options = arena_copy(site->arena, options, sizeof *options);
        options->feeds = *feeds;
        options->feed_connections = NEW_ARRAY(site->arena, size_t, feeds->count);
    }
    server_switch(site->server, options);
}

const char *site_route_url(struct arena *arena, const struct site *site, const struct route *route, const char *url)
{
    const char *rest = url + strlen(route->url);
    return arena_printf(arena, "http://127.0.0.1:%d%s%.*s%s", server_port(site->server), route_prefix(arena, route),
                        (int)strcspn(rest, "?#"), rest, site->serving.route_query);
}

/* Whether what the build itself had at that path is unknown. */
static bool is_borrowed(const struct site *site, const char *path)
{
    FOR_EACH (prefix, site->borrowed_prefixes)
        if (text_starts_with(path, *prefix))
            return true;
    return false;
}

bool site_lacks_file(struct arena *arena, const struct site *site, const char *url_path)
{
    const char *path = url_decode(arena, url_path, strcspn(url_path, "?#"));
    const struct site *files = site->local ? site->local : site;
    return files->is_ours && path && !mounts_resolve(arena, &files->serving.mounts, path);
}

const char *site_url(struct arena *arena, const struct site *site, const char *page)
{
    if (url_is_web(page) || !site->origin)
        return page;
    if (text_equal(page, "./"))
        return site->home_url;
    return arena_printf(arena, "%s%s", *page == '/' ? site->origin : site->base_url,
                        page + (text_starts_with(page, "./") ? 2 : 0));
}

static void add_host(struct arena *arena, const char *address, string_list *hosts)
{
    struct url url;
    if (address && url_parse(arena, address, &url) && !url_host_is_loopback(url.host) && !FIND(*hosts, url.host))
        *PUSH(arena, *hosts) = url.host;
}

void site_add_hosts(struct arena *arena, const struct site *site, string_list *hosts)
{
    FOR_EACH (host, site->corpus->allow_hosts)
        if (!FIND(*hosts, *host))
            *PUSH(arena, *hosts) = *host;
    add_host(arena, site->base_url, hosts);
    FOR_EACH (scenario, site->corpus->scenarios) {
        add_host(arena, scenario->page, hosts);
        add_host(arena, scenario->settings.setup ? scenario->settings.setup->page : nullptr, hosts);
    }
}

const char *site_hash(struct site *site, const struct served *served)
{
    struct arena *scratch = arena_new();
    const char *key = arena_printf(scratch, "%s %s %s", served->version, served->url, served->file);
    const char *hash = table_get(&site->hashes, key);
    if (!hash) {
        hash = digest_file(site->arena, served->file, served->offset, served->length);
        table_set(site->arena, &site->hashes, arena_strdup(site->arena, key), hash);
    }
    arena_free(scratch);
    return hash;
}

const char *site_file(struct arena *arena, const struct site *site, const char *url)
{
    const struct server_options *serving = &site->serving;
    const char *part = strstr(url, SERVED_PART_MARK "bytes=");
    const char *path = part ? arena_strndup(arena, url, (size_t)(part - url)) : url;
    const char *file = mounts_find_file(arena, &serving->mounts, path);
    if (!file && serving->fallback && !strchr(path_name(path), '.'))
        file = mounts_resolve(arena, &serving->mounts, serving->fallback);
    return file;
}

bool site_would_serve(const struct site *site, const struct resource *resource)
{
    if (!site->is_ours || !resource->sha256 || is_borrowed(site, resource->url))
        return false;
    struct arena *scratch = arena_new();
    const char *part = strstr(resource->url, SERVED_PART_MARK "bytes="),
               *file = site_file(scratch, site, resource->url);
    struct range range = range_parse(part ? part + strlen(SERVED_PART_MARK) : nullptr, INT64_MAX);
    bool same = file && text_equal(resource->sha256, digest_file(scratch, file, range.offset, range.length));
    arena_free(scratch);
    return same;
}
