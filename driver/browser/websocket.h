/* The transport to a websocket server on loopback. */
#pragma once

#include "base/error.h"
#include "browser/transport.h"

/* The connection is closed with the arena. */
[[nodiscard]] struct transport *websocket_connect(struct arena *arena, int port, const char *path, double deadline_ms,
                                                  struct error *error);
