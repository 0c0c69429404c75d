/* The fixture server. It has a thread of its own, so that the driver's work never delays a page's requests. */
#pragma once

#include "network/respond.h"

typedef LIST(struct served) served_list;

struct server;

/* Listens on 127.0.0.1 until the arena is freed. The options must outlive it. */
[[nodiscard]] struct server *server_start(struct arena *arena, const struct server_options *options,
                                          struct error *error);
/* Serves other folders from now on. The options must outlive the server. */
void server_switch(struct server *server, const struct server_options *options);
int server_port(const struct server *server);
/* A loopback port that is free at this moment, for another program's server. */
int server_free_port(void);
/* What was served since the last call. It now belongs to `arena`. */
served_list server_take_log(struct server *server, struct arena *arena);
