/* Closing a TCP port on which one of our own child processes listens. Only Linux offers this. */
#pragma once

#include <sys/types.h>

/* False where the kernel or a container has no way to do it. Even if true, one process may refuse. */
bool child_port_can_be_closed(void);
/* Stops the listening of whichever process of the group has this IPv4 port. Its open connections go on working. */
[[nodiscard]] bool child_port_close(pid_t group, int port);
/* Once this port of 127.0.0.1 is closed: whether one connection to it is open, and no other has left a trace. */
bool child_port_has_one_visitor(int port);
