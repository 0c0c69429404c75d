#include "network/http_ping.h"

#include <event2/event.h>
#include <event2/http.h>
#include <string.h>

#include "base/text.h"

struct ping {
    struct event_base *loop;
    int status;
};

static int on_headers(struct evhttp_request *request, void *context)
{
    struct ping *ping = context;
    ping->status = evhttp_request_get_response_code(request);
    return -1; /* the body does not matter */
}

static void on_end(struct evhttp_request *request, void *context)
{
    event_base_loopexit(((struct ping *)context)->loop, nullptr);
}

static int ping_address(const char *address, const struct url *url, int timeout_ms)
{
    struct ping ping = {or_out_of_memory(event_base_new()), 0};
    struct evhttp_connection *connection =
        or_out_of_memory(evhttp_connection_base_new(ping.loop, nullptr, address, (ev_uint16_t)url->port));
    struct evhttp_request *request = or_out_of_memory(evhttp_request_new(on_end, &ping));
    evhttp_request_set_header_cb(request, on_headers);
    evhttp_add_header(evhttp_request_get_output_headers(request), "Host", strstr(url->origin, "//") + 2);
    event_base_loopexit(ping.loop, &(struct timeval){timeout_ms / 1000, timeout_ms % 1000 * 1000L});
    if (evhttp_make_request(connection, request, EVHTTP_REQ_GET, url->path) == 0)
        event_base_dispatch(ping.loop);
    evhttp_connection_free(connection);
    event_base_free(ping.loop);
    return ping.status;
}

int http_ping(const struct url *url, int timeout_ms)
{
    /* To a browser, localhost is both loopback addresses, whatever the hosts file says. */
    bool localhost = text_equal(url->host, "localhost");
    int status =
        text_equal(url->host, "[::1]") ? 0 : ping_address(localhost ? "127.0.0.1" : url->host, url, timeout_ms);
    return status || !(localhost || text_equal(url->host, "[::1]")) ? status : ping_address("::1", url, timeout_ms);
}
