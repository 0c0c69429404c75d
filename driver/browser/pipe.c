#include "browser/pipe.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

struct pipe {
    struct transport transport; /* first, so that its functions find the rest */
    int fd;
    bool closed;
    struct buffer incoming, outgoing;
    size_t sent; /* of the outgoing bytes */
    char chunk[TRANSPORT_CHUNK_BYTES];
};

static bool may_try_again(ssize_t result)
{
    return result < 0 && (errno == EAGAIN || errno == EINTR);
}

/* Never blocks: the browser may not read until we have taken what it is writing. */
static void write_queued(struct pipe *pipe)
{
    while (pipe->sent < pipe->outgoing.length) {
        ssize_t sent = send(pipe->fd, pipe->outgoing.data + pipe->sent, pipe->outgoing.length - pipe->sent,
                            MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent <= 0) {
            pipe->closed |= !may_try_again(sent);
            return;
        }
        pipe->sent += (size_t)sent;
    }
    buffer_release(&pipe->outgoing);
    pipe->sent = 0;
}

static void read_arrived(struct pipe *pipe)
{
    ssize_t got = recv(pipe->fd, pipe->chunk, sizeof pipe->chunk, MSG_DONTWAIT);
    if (got <= 0) {
        pipe->closed |= !may_try_again(got);
        return;
    }
    for (size_t at = 0, length; at < (size_t)got && !pipe->closed; at += length + 1) {
        length = strnlen(pipe->chunk + at, (size_t)got - at);
        buffer_add(&pipe->incoming, pipe->chunk + at, length);
        pipe->closed = pipe->incoming.overflowed;
        if (at + length < (size_t)got && !pipe->closed)
            transport_deliver(&pipe->transport, &pipe->incoming);
    }
}

static void send_message(struct transport *transport, const char *text, size_t length)
{
    struct pipe *pipe = (struct pipe *)transport;
    if (pipe->closed)
        return;
    buffer_add(&pipe->outgoing, text, length);
    buffer_add(&pipe->outgoing, "", 1);
    pipe->closed = pipe->outgoing.overflowed;
    write_queued(pipe);
}

static bool pump(struct transport *transport, double wait_ms)
{
    struct pipe *pipe = (struct pipe *)transport;
    if (!pipe->closed && transport_await(pipe->fd, POLLIN | (pipe->outgoing.length ? POLLOUT : 0), wait_ms)) {
        read_arrived(pipe);
        write_queued(pipe);
    }
    return !pipe->closed;
}

static void release(void *subject)
{
    struct pipe *pipe = subject;
    buffer_release(&pipe->incoming);
    buffer_release(&pipe->outgoing);
}

struct transport *pipe_transport(struct arena *arena, int fd)
{
    struct pipe *pipe = NEW(arena, struct pipe);
    pipe->transport = (struct transport){send_message, pump};
    pipe->fd = fd;
    pipe->incoming.limit = TRANSPORT_MESSAGE_LIMIT;
    arena_defer(arena, release, pipe);
    return &pipe->transport;
}
