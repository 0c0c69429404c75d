#include "browser/websocket.h"

#include <libwebsockets.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/clock.h"

struct outgoing {
    struct outgoing *next;
    size_t length;
    unsigned char bytes[]; /* LWS_PRE spare bytes, then the message */
};

struct websocket {
    struct transport transport; /* first, so that its functions find the rest */
    lws_sorted_usec_list_t timer;
    struct lws_context *context;
    struct lws *connection;
    bool open, closed, has_news;
    struct buffer incoming;
    struct outgoing *first, **last;
};

static void drop_first(struct websocket *socket)
{
    struct outgoing *message = socket->first;
    socket->first = message->next;
    if (!socket->first)
        socket->last = &socket->first;
    free(message);
}

static int write_queued(struct websocket *socket, struct lws *connection)
{
    while (socket->first && !lws_send_pipe_choked(connection)) {
        if (lws_write(connection, socket->first->bytes + LWS_PRE, socket->first->length, LWS_WRITE_TEXT) < 0)
            return -1;
        drop_first(socket);
    }
    if (socket->first)
        lws_callback_on_writable(connection);
    return 0;
}

static int read_fragment(struct websocket *socket, struct lws *connection, const void *data, size_t length)
{
    buffer_add(&socket->incoming, data, length);
    if (socket->incoming.overflowed)
        return -1;
    if (lws_is_final_fragment(connection) && !lws_remaining_packet_payload(connection))
        transport_deliver(&socket->transport, &socket->incoming);
    return 0;
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *data, size_t length)
{
    struct websocket *socket = lws_context_user(lws_get_context(connection));
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        socket->open = socket->has_news = true;
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_queued(socket, connection);
    case LWS_CALLBACK_CLIENT_RECEIVE:
        socket->has_news = true;
        return read_fragment(socket, connection, data, length);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLIENT_CLOSED:
        socket->closed = true;
        return 0;
    default:
        return 0;
    }
}

/* lws_service ignores its time-out, and runs timers before it polls: so the timer has to wake the poll. */
static void on_timer(lws_sorted_usec_list_t *timer)
{
    lws_cancel_service(lws_container_of(timer, struct websocket, timer)->context);
}

static void take_turn(struct websocket *socket, double wait_ms)
{
    lws_sul_schedule(socket->context, 0, &socket->timer, on_timer, (lws_usec_t)(wait_ms * 1000) + 1);
    socket->closed = lws_service(socket->context, 0) < 0 || socket->closed;
}

/* The library rounds its waits down to whole milliseconds, so the last of them is ours. */
static bool pump(struct transport *transport, double wait_ms)
{
    struct websocket *socket = (struct websocket *)transport;
    double wake_ms = clock_now_ms() + wait_ms;
    socket->has_news = false;
    while (!socket->closed) {
        take_turn(socket, wait_ms);
        wait_ms = wake_ms - clock_now_ms();
        if (socket->closed || socket->has_news || wait_ms <= 0)
            break;
        if (wait_ms < 1 && socket->open)
            transport_await(lws_get_socket_fd(socket->connection), POLLIN, wait_ms);
        wait_ms = fmax(0, wake_ms - clock_now_ms());
    }
    return !socket->closed;
}

static void send_message(struct transport *transport, const char *text, size_t length)
{
    struct websocket *socket = (struct websocket *)transport;
    if (socket->closed)
        return;
    struct outgoing *message = or_out_of_memory(malloc(sizeof *message + LWS_PRE + length));
    message->next = nullptr;
    message->length = length;
    memcpy(message->bytes + LWS_PRE, text, length);
    *socket->last = message;
    socket->last = &message->next;
    lws_callback_on_writable(socket->connection);
}

static void destroy(void *subject)
{
    struct websocket *socket = subject;
    lws_sul_cancel(&socket->timer);
    if (socket->context)
        lws_context_destroy(socket->context);
    while (socket->first)
        drop_first(socket);
    buffer_release(&socket->incoming);
}

static void silence_library(void)
{
    lws_set_log_level(0, nullptr);
}

struct transport *websocket_connect(struct arena *arena, int port, const char *path, double deadline_ms,
                                    struct error *error)
{
    static const struct lws_protocols protocols[] = {{"devtools", on_event, .rx_buffer_size = TRANSPORT_CHUNK_BYTES},
                                                     {}};
    static const lws_retry_bo_t never_ping = {};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, silence_library);

    struct websocket *socket = NEW(arena, struct websocket);
    *socket =
        (struct websocket){{send_message, pump}, .incoming.limit = TRANSPORT_MESSAGE_LIMIT, .last = &socket->first};
    arena_defer(arena, destroy, socket);
    socket->context = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .user = socket,
        .gid = -1,
        .uid = -1,
        .fd_limit_per_thread = 8,
        .pt_serv_buf_size = TRANSPORT_CHUNK_BYTES,
        .http_proxy_address = "", /* else the library obeys http_proxy, even for loopback */
        .retry_and_idle_policy = &never_ping,
    });
    struct lws_client_connect_info target = {
        .context = socket->context, .address = "127.0.0.1", .host = "127.0.0.1", .port = port, .path = path};
    socket->connection = socket->context ? lws_client_connect_via_info(&target) : nullptr;
    while (socket->connection && !socket->open && pump(&socket->transport, clock_slice_ms(deadline_ms)))
        if (!clock_within(deadline_ms, error))
            return nullptr;
    if (socket->open)
        return &socket->transport;
    error_set(error, ERROR_MACHINE, "cannot open a websocket to 127.0.0.1:%d", port);
    return nullptr;
}
