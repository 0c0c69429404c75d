#include "network/feed.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <openssl/sha.h>
#include <string.h>

#include "base/digest.h"
#include "base/text.h"

constexpr int FINAL_TEXT_FRAME = 0x81;
constexpr int CLOSE_FRAME = 0x88;
constexpr int LENGTH_IN_TWO_BYTES = 126;
constexpr int LENGTH_IN_EIGHT_BYTES = 127;
constexpr int MASK_BYTES = 4;

struct player {
    struct arena *arena;
    const struct feed_connection *script;
    struct evhttp_connection *connection;
    struct bufferevent *socket;
    struct event *timer;
    bool is_websocket, waited, closing;
    size_t next;
};

static void add_frame(struct evbuffer *out, unsigned char kind, const char *payload, size_t length)
{
    int length_bytes = length < LENGTH_IN_TWO_BYTES ? 0 : length <= UINT16_MAX ? 2 : 8;
    unsigned char head[10] = {kind, !length_bytes       ? (unsigned char)length
                                    : length_bytes == 2 ? LENGTH_IN_TWO_BYTES
                                                        : LENGTH_IN_EIGHT_BYTES};
    for (int i = 0; i < length_bytes; i++)
        head[1 + length_bytes - i] = (unsigned char)((uint64_t)length >> 8 * i);
    evbuffer_add(out, head, 2 + (size_t)length_bytes);
    evbuffer_add(out, payload, length);
}

static void add_message(struct player *player, const struct feed_message *message)
{
    struct arena *scratch = arena_new();
    struct evbuffer *out = bufferevent_get_output(player->socket);
    const char *data = cJSON_IsString(message->data) ? message->data->valuestring : json_print(scratch, message->data);
    if (player->is_websocket) {
        add_frame(out, FINAL_TEXT_FRAME, data, strlen(data));
    } else {
        if (message->id)
            evbuffer_add_printf(out, "id: %s\n", message->id);
        if (message->event)
            evbuffer_add_printf(out, "event: %s\n", message->event);
        evbuffer_add_printf(out, "data: %s\n\n", text_replace(scratch, data, "\n", "\ndata: "));
    }
    arena_free(scratch);
}

static void begin_closing(struct player *player)
{
    struct evbuffer *out = bufferevent_get_output(player->socket);
    if (!player->closing && player->is_websocket)
        add_frame(out, CLOSE_FRAME, "\x03\xe8", 2); /* 1000: a normal end */
    else if (!player->closing)
        evbuffer_add(out, "\n", 1); /* so that there is a write to finish */
    player->closing = true;
}

static void play_on(evutil_socket_t fd, short what, void *subject)
{
    struct player *player = subject;
    for (; !player->closing && player->next < player->script->messages.count; player->next++) {
        const struct feed_message *message = &player->script->messages.items[player->next];
        if ((player->waited = message->after_ms > 0 && !player->waited)) {
            long microseconds = (long)(message->after_ms * 1000);
            evtimer_add(player->timer, (&(struct timeval){microseconds / 1000000, microseconds % 1000000}));
            return;
        }
        add_message(player, message);
    }
    if (player->script->close)
        begin_closing(player);
}

/* What the page sends is dropped, but its wish to close is answered. */
static void on_read(struct bufferevent *socket, void *subject)
{
    struct evbuffer *in = bufferevent_get_input(socket);
    for (unsigned char head[10] = {}; evbuffer_copyout(in, head, sizeof head) >= 2;) {
        uint64_t length = head[1] & 0x7f;
        size_t length_bytes = length == LENGTH_IN_TWO_BYTES ? 2 : length == LENGTH_IN_EIGHT_BYTES ? 8 : 0;
        for (size_t i = 0; i < length_bytes; i++)
            length = (i ? length << 8 : 0) | head[2 + i];
        size_t head_length = 2 + length_bytes + MASK_BYTES, available = evbuffer_get_length(in);
        if (available < head_length || available - head_length < length)
            return;
        evbuffer_drain(in, head_length + length);
        if (head[0] == CLOSE_FRAME)
            begin_closing(subject);
    }
}

static void on_written(struct bufferevent *socket, void *subject)
{
    struct player *player = subject;
    if (player->closing)
        evhttp_connection_free(player->connection);
}

static void on_broken(struct bufferevent *socket, short what, void *subject)
{
    evhttp_connection_free(((struct player *)subject)->connection);
}

static void on_closed(struct evhttp_connection *connection, void *subject)
{
    struct player *player = subject;
    event_free(player->timer);
    arena_free(player->arena);
}

static const char *accept_value(struct arena *arena, const char *key)
{
    unsigned char digest[SHA_DIGEST_LENGTH];
    const char *text = arena_printf(arena, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key); /* RFC 6455 */
    return base64_encode(arena, SHA1((const unsigned char *)text, strlen(text), digest), sizeof digest);
}

void feed_play(struct evhttp_request *request, const struct feed_connection *script)
{
    if (script->refuse) {
        evhttp_send_reply(request, FEED_REFUSAL_STATUS, nullptr, nullptr);
        return;
    }
    struct evkeyvalq *headers = evhttp_request_get_input_headers(request);
    const char *key = evhttp_find_header(headers, "Sec-WebSocket-Key"),
               *protocols = evhttp_find_header(headers, "Sec-WebSocket-Protocol");
    struct arena *arena = arena_new();
    struct player *player = NEW(arena, struct player);
    *player = (struct player){arena, script, evhttp_request_get_connection(request), .is_websocket = key != nullptr};
    player->socket = evhttp_connection_get_bufferevent(player->connection);
    player->timer = or_out_of_memory(evtimer_new(bufferevent_get_base(player->socket), play_on, player));
    evhttp_connection_set_closecb(player->connection, on_closed, player);
    bufferevent_setcb(player->socket, on_read, on_written, on_broken, player);
    bufferevent_enable(player->socket, EV_READ | EV_WRITE);

    struct evbuffer *out = bufferevent_get_output(player->socket);
    if (key)
        evbuffer_add_printf(out,
                            "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: "
                            "Upgrade\r\nSec-WebSocket-Accept: %s\r\n",
                            accept_value(arena, key));
    else
        evbuffer_add_printf(
            out,
            "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nCache-Control: no-store\r\nConnection: close\r\n");
    if (key && protocols)
        evbuffer_add_printf(out, "Sec-WebSocket-Protocol: %.*s\r\n", (int)strcspn(protocols, ", "), protocols);
    evbuffer_add(out, "\r\n", 2);
    play_on(-1, 0, player);
}
