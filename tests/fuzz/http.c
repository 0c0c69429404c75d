/* Requests to the fixture server, over a real connection. */
#include "tests/fuzz/fuzz.h"

#include <netinet/in.h>
#include <signal.h>
#include <unistd.h>

#include "network/range.h"
#include "network/server.h"

static struct server *start(struct error *error)
{
    static struct server_options options = {.fallback = "/site/index.html"};
    static struct arena *arena;
    signal(SIGPIPE, SIG_IGN);
    arena = arena_new();
    fuzz_file("site/index.html", "0123456789", 10);
    return mounts_add(arena, &options.mounts, "/site/", "site", error) ? server_start(arena, &options, error) : nullptr;
}

FUZZ(http)
{
    static struct server *server;
    server = server ? server : start(error);
    struct sockaddr_in address = {AF_INET, htons((uint16_t)server_port(server)), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert(fd >= 0);
    if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0 && write(fd, text, length) >= 0) {
        shutdown(fd, SHUT_WR);
        for (char answer[4096]; read(fd, answer, sizeof answer) > 0;)
            continue;
    }
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){true, 0}, sizeof(struct linger));
    close(fd);
    served_list log = server_take_log(server, arena);
    FOR_EACH (served, log)
        assert(served->offset + served->length <= 10);
}

FUZZ(range)
{
    struct range range = range_parse(text, length * length);
    assert(range.kind == RANGE_UNSATISFIABLE ||
           (range.offset <= length * length && range.length <= length * length - range.offset));
}
