/* The transport of --remote-debugging-pipe: messages that each end in a NUL. */
#pragma once

#include "browser/transport.h"

/* `fd` is a stream socket, which its owner keeps open for as long as the arena lives. */
struct transport *pipe_transport(struct arena *arena, int fd);
