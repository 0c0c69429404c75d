/* What carries the protocol's messages, each whole, and only while it is pumped. */
#pragma once

#include <poll.h>

#include "base/buffer.h"

struct transport {
    void (*send)(struct transport *transport, const char *text, size_t length);
    /* Sends, and waits until something arrives or `wait_ms` is over. False once the connection is closed. */
    bool (*pump)(struct transport *transport, double wait_ms);
    /* Set by whoever reads from it. The text is NUL-terminated, and the receiver may change it. */
    void (*receive)(void *context, char *text, size_t length);
    void *context;
};

constexpr int TRANSPORT_MESSAGE_LIMIT = 512 * MEGABYTE;
constexpr int TRANSPORT_CHUNK_BYTES = 256 << 10;

/* Hands a whole message to the receiver, and empties the buffer for the next. */
static inline void transport_deliver(struct transport *transport, struct buffer *message)
{
    if (transport->receive)
        transport->receive(transport->context, message->data, message->length);
    message->length = 0;
    if (message->capacity > MEGABYTE)
        buffer_release(message);
}

/* Whether one of the events came in that time. */
static inline bool transport_await(int fd, short events, double wait_ms)
{
    long long wait_ns = wait_ms > 0 ? (long long)(wait_ms * 1e6) : 0;
    struct timespec wait = {wait_ns / 1'000'000'000, wait_ns % 1'000'000'000};
    return ppoll(&(struct pollfd){fd, events}, 1, &wait, nullptr) > 0;
}

/* cdp_connect, for a transport that is open already. It must last as long as the arena. */
struct cdp *cdp_over(struct arena *arena, struct transport *transport);
