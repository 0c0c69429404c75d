#include "network/server.h"

#include <errno.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/platform.h"

constexpr int HEADER_LIMIT = 256 << 10;
constexpr int BODY_LIMIT = 16 * MEGABYTE;
constexpr int WRITE_BYTES = 4 * MEGABYTE;
constexpr int IDLE_SECONDS = 86400;

struct server {
    _Atomic(const struct server_options *) options;
    int port;
    struct event_base *loop;
    struct evhttp *http;
    struct event *stop_event;
    int stop_pipe[2];
    pthread_t thread;
    bool running;

    pthread_mutex_t lock; /* guards the log */
    struct arena *log_arena;
    served_list log;
};

static void on_request(struct evhttp_request *request, void *context)
{
    struct server *server = context;
    struct arena *scratch = arena_new();
    struct served served = respond(scratch, server->options, request);
    if (served.file) {
        pthread_mutex_lock(&server->lock);
        struct arena *arena = server->log_arena;
        *PUSH(arena, server->log) = (struct served){arena_strdup(arena, served.url), arena_strdup(arena, served.file),
                                                    served.offset, served.length, arena_strdup(arena, served.version)};
        pthread_mutex_unlock(&server->lock);
    }
    arena_free(scratch);
}

static struct bufferevent *on_connection(struct event_base *loop, void *context)
{
    struct bufferevent *connection = or_out_of_memory(bufferevent_socket_new(loop, -1, 0));
    bufferevent_set_max_single_write(connection, WRITE_BYTES);
    return connection;
}

static void on_stop(evutil_socket_t fd, short what, void *loop)
{
    event_base_loopbreak(loop);
}

static void *serve(void *loop)
{
    event_base_dispatch(loop);
    return nullptr;
}

static void stop(void *subject)
{
    struct server *server = subject;
    close(server->stop_pipe[1]);
    if (server->running)
        pthread_join(server->thread, nullptr);
    event_free(server->stop_event);
    close(server->stop_pipe[0]);
    evhttp_free(server->http);
    event_base_free(server->loop);
    arena_free(server->log_arena);
}

static bool listen_on_loopback(struct server *server, int port)
{
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    unsigned flags = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
    struct evconnlistener *listener = evconnlistener_new_bind(server->loop, nullptr, nullptr, flags, SOMAXCONN,
                                                              (struct sockaddr *)&address, (int)size);
    if (!listener)
        return false;
    /* Connections inherit this. Without it a small body waits 40 ms behind its headers. */
    setsockopt(evconnlistener_get_fd(listener), IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&address, &size);
    server->port = ntohs(address.sin_port);
    return evhttp_bind_listener(server->http, listener) != nullptr;
}

struct server *server_start(struct arena *arena, const struct server_options *options, struct error *error)
{
    struct server *server = NEW(arena, struct server);
    *server = (struct server){.options = options, .lock = PTHREAD_MUTEX_INITIALIZER, .log_arena = arena_new()};
    server->loop = or_out_of_memory(event_base_new());
    server->http = or_out_of_memory(evhttp_new(server->loop));
    platform_pipe(server->stop_pipe);
    server->stop_event =
        or_out_of_memory(event_new(server->loop, server->stop_pipe[0], EV_READ, on_stop, server->loop));
    arena_defer(arena, stop, server);

    evhttp_set_gencb(server->http, on_request, server);
    evhttp_set_bevcb(server->http, on_connection, nullptr);
    evhttp_set_allowed_methods(server->http, UINT16_MAX);
    evhttp_set_max_headers_size(server->http, HEADER_LIMIT);
    evhttp_set_max_body_size(server->http, BODY_LIMIT);
    evhttp_set_timeout(server->http, IDLE_SECONDS);
    server->running = server->stop_pipe[0] >= 0 && listen_on_loopback(server, options->port) &&
                      event_add(server->stop_event, nullptr) == 0 &&
                      (errno = pthread_create(&server->thread, nullptr, serve, server->loop)) == 0;
    if (server->running)
        return server;
    error_set(error, ERROR_MACHINE, "cannot serve on 127.0.0.1:%d: %s", options->port, strerror(errno));
    return nullptr;
}

void server_switch(struct server *server, const struct server_options *options)
{
    server->options = options;
}

int server_port(const struct server *server)
{
    return server->port;
}

int server_free_port(void)
{
    struct arena *scratch = arena_new();
    struct server_options options = {};
    struct error ignored;
    const struct server *server = server_start(scratch, &options, &ignored);
    int port = server ? server->port : 0;
    arena_free(scratch);
    return port;
}

static void free_log(void *arena)
{
    arena_free(arena);
}

served_list server_take_log(struct server *server, struct arena *arena)
{
    pthread_mutex_lock(&server->lock);
    served_list log = server->log;
    arena_defer(arena, free_log, server->log_arena);
    server->log_arena = arena_new();
    server->log = (served_list){};
    pthread_mutex_unlock(&server->lock);
    return log;
}
