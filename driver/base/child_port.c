#include "base/child_port.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

/* The headers that npm's program is built with are older than these calls. */
#ifndef SYS_pidfd_getfd
#define SYS_pidfd_open 434
#define SYS_pidfd_getfd 438
#endif

/* A descriptor of ours for one that the process has, or -1. glibc has wrappers for these calls only since 2.36. */
static int borrow(pid_t pid, int fd)
{
    int process = (int)syscall(SYS_pidfd_open, pid, 0);
    if (process < 0)
        return -1;
    int copy = (int)syscall(SYS_pidfd_getfd, process, fd, 0);
    close(process);
    return copy;
}

bool child_port_can_be_closed(void)
{
    int own = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), copy = own < 0 ? -1 : borrow(getpid(), own);
    if (own >= 0)
        close(own);
    return copy >= 0 && close(copy) == 0;
}

static bool listens_on(int fd, int port)
{
    int listening = 0;
    struct sockaddr_in address = {};
    return getsockopt(fd, SOL_SOCKET, SO_ACCEPTCONN, &listening, &(socklen_t){sizeof listening}) == 0 && listening &&
           getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0 &&
           address.sin_family == AF_INET && ntohs(address.sin_port) == port;
}

static bool close_in_process(struct arena *arena, pid_t pid, int port)
{
    const char *folder = arena_printf(arena, "/proc/%d/fd", pid);
    string_list names = folder_list(arena, folder);
    FOR_EACH (name, names) {
        char target[sizeof "socket:"] = {};
        if (readlink(arena_printf(arena, "%s/%s", folder, *name), target, sizeof target - 1) < 0 ||
            !text_equal(target, "socket:"))
            continue;
        int fd = borrow(pid, (int)strtol(*name, nullptr, 10));
        if (fd < 0)
            continue;
        /* Unlike close, shutdown acts on the socket itself, whoever holds it. */
        bool closed = listens_on(fd, port) && shutdown(fd, SHUT_RDWR) == 0 && !listens_on(fd, port);
        close(fd);
        if (closed)
            return true;
    }
    return false;
}

bool child_port_close(pid_t group, int port)
{
    struct arena *arena = arena_new();
    string_list names = folder_list(arena, "/proc");
    bool closed = false;
    FOR_EACH (name, names) {
        pid_t pid = (pid_t)strtol(*name, nullptr, 10);
        closed = closed || (pid > 0 && getpgid(pid) == group && close_in_process(arena, pid, port));
    }
    arena_free(arena);
    return closed;
}

/* Each end of a connection has a line, and the end that closed first keeps its line for a minute. */
static int count_ends(const char *table, int port)
{
    char address[sizeof "0100007F:FFFF "], line[256];
    snprintf(address, sizeof address, "%08X:%04X ", htonl(INADDR_LOOPBACK), (unsigned short)port);
    FILE *file = fopen(table, "re");
    if (!file)
        return 0;
    int ends = 0;
    while (fgets(line, sizeof line, file))
        ends += strstr(line, address) != nullptr;
    fclose(file);
    return ends;
}

bool child_port_has_one_visitor(int port)
{
    return count_ends("/proc/net/tcp", port) == 2 && count_ends("/proc/net/tcp6", port) == 0;
}
