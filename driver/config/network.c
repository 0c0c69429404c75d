#include "config/network.h"

#include <string.h>

#include "base/text.h"
#include "base/url.h"

static bool check_route(struct reader *reader, const cJSON *json, void *value)
{
    struct route *route = value;
    route->url = url_as_requested(reader->arena, route->url);
    int answers = (route->folder != nullptr) + route->empty + route->drop + (route->status != 0);
    if (answers > 1 || (!answers && !route->delay_ms))
        return reader_fail(reader, nullptr, "give one of folder, empty, status and drop, or a delayMs, or both");
    if (route->folder && !(url_is_web(route->url) && text_ends_with(route->url, "/") && !strchr(route->url, '*')))
        return reader_fail(
            reader, "url",
            "with a folder, this is a prefix that ends in a slash, such as https://tiles.example.com/v1/");
    return true;
}

static const struct field route_fields[] = {
    {FIELD("url", STRING, route, url), "Text that the URL contains, up to the end of a name; * stands for any text.",
     .required = true},
    {FIELD("folder", STRING, route, folder), "Serves what lies below the prefix `url` from this folder."},
    {FIELD("empty", BOOL, route, empty), "Answers with nothing, as for analytics."},
    {FIELD("status", INT, route, status), "Fails with this HTTP status.", .min = 400, .max = 599},
    {FIELD("drop", BOOL, route, drop), "Fails as if the connection broke."},
    {FIELD("delayMs", NUMBER, route, delay_ms), .max = 600000},
    {FIELD("times", INT, route, times), "Applies to the first so many requests only.", .min = 1, .max = 1e9},
};
const struct shape route_shape = {SHAPE("route", route, route_fields), .check = check_route};

static bool check_message(struct reader *reader, const cJSON *json, void *value)
{
    const struct feed_message *message = value;
    return !(strpbrk(text_or(message->id, ""), "\r\n") || strpbrk(text_or(message->event, ""), "\r\n")) ||
           reader_fail(reader, nullptr, "an id or an event's name cannot hold a line break");
}

static const struct field message_fields[] = {
    {FIELD("data", JSON, feed_message, data), "A string is sent as it is, and anything else as JSON.",
     .required = true},
    {FIELD("id", STRING, feed_message, id), "For server-sent events."},
    {FIELD("event", STRING, feed_message, event), "For server-sent events."},
    {FIELD("afterMs", NUMBER, feed_message, after_ms), "The pause before it.", .max = 600000},
};
static const struct shape message_shape = {SHAPE("feedMessage", feed_message, message_fields), .string_key = "data",
                                           .check = check_message};

static const struct field connection_fields[] = {
    {FIELD("refuse", BOOL, feed_connection, refuse), "Answers with HTTP 503."},
    {FIELD("messages", OBJECT, feed_connection, messages), nullptr, FIELD_LIST, &message_shape},
    {FIELD("close", BOOL, feed_connection, close), "Ends the connection after the last message."},
};
static const struct shape connection_shape = {SHAPE("feedConnection", feed_connection, connection_fields)};

static bool check_feed(struct reader *reader, const cJSON *json, void *value)
{
    const struct feed *feed = value;
    if (feed->path && *feed->path != '/')
        return reader_fail(reader, "path", "this must begin with a slash");
    return !feed->file != !feed->connections.count ||
           reader_fail(reader, nullptr, "a feed needs either a file or at least one connection");
}

static const struct field feed_fields[] = {
    {FIELD("connections", OBJECT, feed, connections), "The nth connection plays the nth; later ones play the last.",
     FIELD_LIST, &connection_shape},
    {FIELD("path", STRING, feed, path), "Where framegate's server takes EventSource and WebSocket connections.",
     .required = true},
    {FIELD("file", STRING, feed, file), "A file that holds {\"connections\": [...]}."},
};
const struct shape feed_shape = {SHAPE("feed", feed, feed_fields), .check = check_feed};
const struct shape feed_file_shape = {"feed", sizeof(struct feed), feed_fields, 1, .check = check_feed};

bool network_load_feeds(struct arena *arena, const struct corpus *corpus, feed_list *feeds, struct error *error)
{
    FOR_EACH (feed, *feeds) {
        if (feed->connections.count)
            continue;
        const struct feed *script =
            shape_read_file(arena, &feed_file_shape, corpus_path(arena, corpus, feed->file), nullptr, error);
        if (!script)
            return false;
        feed->connections = script->connections;
    }
    return true;
}

static const struct field replay_fields[] = {
    {FIELD("har", STRING, replay, har), "From `framegate record`, Chrome DevTools or Playwright.", .required = true},
    {FIELD("ignoreParams", STRING, replay, ignore_params),
     "Query parameters that do not take part in matching. Credentials never do.", FIELD_LIST},
    {FIELD("sameOrigin", STRING, replay, same_origin),
     "Path prefixes on the page's own origin that are replayed. With framegate's server, every path without a file is.",
     FIELD_LIST},
};
const struct shape replay_shape = {SHAPE("replay", replay, replay_fields), .string_key = "har"};
