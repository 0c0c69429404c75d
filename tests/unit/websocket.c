/* The waits that count how long a page has been silent rely on a pump that does not end early. */
#include "unit.h"

#include <libwebsockets.h>
#include <pthread.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "browser/websocket.h"

struct silent_server {
    struct lws_context *context;
    pthread_t thread;
    atomic_bool stops;
};

static void *serve(void *subject)
{
    struct silent_server *server = subject;
    while (!server->stops)
        lws_service(server->context, 0);
    return nullptr;
}

static void stop(void *subject)
{
    struct silent_server *server = subject;
    server->stops = true;
    lws_cancel_service(server->context);
    pthread_join(server->thread, nullptr);
    lws_context_destroy(server->context);
}

static int start_silent_server(struct arena *arena)
{
    static const struct lws_protocols protocols[] = {{"silent", lws_callback_http_dummy}, {}};
    struct silent_server *server = NEW(arena, struct silent_server);
    lws_set_log_level(0, nullptr);
    server->context = lws_create_context(&(struct lws_context_creation_info){
        .iface = "127.0.0.1", .protocols = protocols, .gid = -1, .uid = -1, .options = LWS_SERVER_OPTION_DISABLE_IPV6});
    assert_non_null(server->context);
    int port = lws_get_vhost_listen_port(lws_get_vhost_by_name(server->context, "default"));
    assert_int_equal(pthread_create(&server->thread, nullptr, serve, server), 0);
    arena_defer(arena, stop, server);
    return port;
}

TEST(a_websocket_that_hears_nothing_waits_for_the_whole_time)
{
    struct error error;
    struct transport *transport =
        websocket_connect(arena, start_silent_server(arena), "/", clock_now_ms() + 60000, &error);
    assert_non_null(transport);
    for (int i = 0; i < 20; i++) {
        double wait_ms = 5 * random_unit(random), start_ms = clock_now_ms();
        assert_true(transport->pump(transport, wait_ms));
        assert_true(clock_now_ms() >= start_ms + wait_ms);
    }
}
