#include "network/respond.h"

#include <event2/buffer.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "base/url.h"
#include "network/feed.h"
#include "network/media_type.h"
#include "network/range.h"

static const char *header(struct evhttp_request *request, const char *name)
{
    return evhttp_find_header(evhttp_request_get_input_headers(request), name);
}

static void set_header(struct evhttp_request *request, const char *name, const char *value)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), name, value);
}

static struct served reply_empty(struct evhttp_request *request, int status)
{
    evhttp_send_reply(request, status, nullptr, nullptr);
    return (struct served){};
}

static bool is_loopback_url(struct arena *arena, const char *text)
{
    struct url url;
    return text && url_parse(arena, text, &url) && url_host_is_loopback(url.host);
}

static bool is_gzipped(int fd)
{
    unsigned char magic[2];
    return pread(fd, magic, sizeof magic, 0) == sizeof magic && magic[0] == 0x1f && magic[1] == 0x8b;
}

/* Takes over `fd`. The kernel sends the bytes straight from the file, so its size does not matter. */
static void reply_with_bytes(struct evhttp_request *request, int status, int fd, struct range range)
{
    struct evbuffer *body = or_out_of_memory(evbuffer_new());
    evbuffer_set_flags(body, EVBUFFER_FLAG_DRAINS_TO_FD);
    if (!range.length || evhttp_request_get_command(request) == EVHTTP_REQ_HEAD)
        close(fd);
    else
        evbuffer_add_file(body, fd, (ev_off_t)range.offset, (ev_off_t)range.length);
    evhttp_send_reply(request, status, nullptr, body);
    evbuffer_free(body);
}

static struct served reply_with_file(struct arena *arena, struct evhttp_request *request, const char *url,
                                     const char *file)
{
    struct stat status;
    int fd = open(file, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0 || fstat(fd, &status) != 0) {
        close(fd);
        return reply_empty(request, 403);
    }
    uint64_t size = (uint64_t)status.st_size;
    /* A weak tag keeps parts out of the cache, which is in memory, where Chromium can give wrong bytes for a range that
     * overlaps stored ones. So would no-store, but a response with that never ends unless the page reads it. */
    const char *tag = arena_printf(arena, "W/\"%016" PRIx64 "-%016" PRIx64 "\"", size,
                                   (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec);
    bool stale = header(request, "If-Range") && !text_equal(header(request, "If-Range"), tag);
    struct range range = range_parse(stale ? nullptr : header(request, "Range"), size);
    set_header(request, "Accept-Ranges", "bytes");
    set_header(request, "ETag", tag);
    /* Each sample has a cache of its own, so this only makes a warm cache warm. */
    if (range.kind == RANGE_WHOLE)
        set_header(request, "Cache-Control", "max-age=3600");
    if (range.kind == RANGE_UNSATISFIABLE || text_equal(header(request, "If-None-Match"), tag)) {
        close(fd);
        if (range.kind == RANGE_UNSATISFIABLE)
            set_header(request, "Content-Range", arena_printf(arena, "bytes */%" PRIu64, size));
        return reply_empty(request, range.kind == RANGE_UNSATISFIABLE ? 416 : 304);
    }
    set_header(request, "Content-Type", media_type(file));
    set_header(request, "Content-Length", arena_printf(arena, "%" PRIu64, range.length));
    if (range.kind == RANGE_PART) {
        set_header(request, "Content-Range", range_describe(arena, range, size));
        url = arena_printf(arena, "%s" SERVED_PART_MARK "bytes=%" PRIu64 "-%" PRIu64, url, range.offset,
                           range.offset + range.length - 1);
    } else if (media_may_be_gzipped(file) && is_gzipped(fd)) {
        set_header(request, "Content-Encoding", "gzip");
    }
    reply_with_bytes(request, range.kind == RANGE_PART ? 206 : 200, fd, range);
    return (struct served){url, file, range.offset, range.length, tag};
}

/* A route's request has this mark, which no other browser knows. */
static bool is_routed(const struct server_options *options, struct evhttp_request *request)
{
    return options->route_query && text_ends_with(evhttp_request_get_uri(request), options->route_query);
}

static void set_policy_headers(struct arena *arena, const struct server_options *options,
                               struct evhttp_request *request)
{
    /* Other pages on loopback may read our files; a web site open in the user's own browser may not. That can have
     * the origin "null" as well as our page's sandboxed frames can. */
    const char *origin = header(request, "Origin"), *asked = header(request, "Access-Control-Request-Headers");
    if (origin && (is_routed(options, request) || is_loopback_url(arena, origin))) {
        set_header(request, "Access-Control-Allow-Credentials", "true");
        set_header(request, "Access-Control-Allow-Origin", origin);
        /* To a request with credentials, * is only a name. */
        set_header(request, "Access-Control-Expose-Headers", "Accept-Ranges, Content-Encoding, Content-Range, ETag");
        if (asked)
            set_header(request, "Access-Control-Allow-Headers", asked);
    }
    set_header(request, "Vary", "Origin");
    if (options->cross_origin_isolated) {
        set_header(request, "Cross-Origin-Opener-Policy", "same-origin");
        set_header(request, "Cross-Origin-Embedder-Policy", "require-corp");
        set_header(request, "Cross-Origin-Resource-Policy", "cross-origin");
    }
}

struct served respond(struct arena *arena, const struct server_options *options, struct evhttp_request *request)
{
    /* Any other name was pointed at loopback by a site that wants to read our files. */
    if (!is_loopback_url(arena, arena_printf(arena, "http://%s", text_or(header(request, "Host"), ""))))
        return reply_empty(request, 403);
    set_policy_headers(arena, options, request);
    enum evhttp_cmd_type method = evhttp_request_get_command(request);
    if (method != EVHTTP_REQ_GET && method != EVHTTP_REQ_HEAD)
        return reply_empty(request, method == EVHTTP_REQ_OPTIONS ? 204 : 405);

    const char *target = evhttp_request_get_uri(request);
    int path_length = (int)strcspn(target, "?#");
    const char *url = url_decode(arena, target, (size_t)path_length);
    if (!url || *url != '/')
        return reply_empty(request, 400);
    const struct feed *feed = FIND(options->feeds, url);
    if (feed) {
        size_t earlier = options->feed_connections[feed - options->feeds.items]++;
        feed_play(request, &feed->connections.items[MIN(earlier, feed->connections.count - 1)]);
        return (struct served){};
    }
    const char *file = mounts_resolve(arena, &options->mounts, url);
    if (file && path_is_folder(file) && !text_ends_with(url, "/") && target[1] != '/') {
        set_header(request, "Location", arena_printf(arena, "%.*s/%s", path_length, target, target + path_length));
        return reply_empty(request, 302);
    }
    if (file && path_is_folder(file))
        file = mounts_find_file(arena, &options->mounts, url);
    if (!file && options->fallback && text_equal(header(request, "Sec-Fetch-Mode"), "navigate"))
        file = mounts_resolve(arena, &options->mounts, options->fallback);
    if (file && path_is_file(file))
        return reply_with_file(arena, request, url, file);
    return reply_empty(request, 404);
}
