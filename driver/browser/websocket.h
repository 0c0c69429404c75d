/* A websocket client for a server on loopback. It moves whole text messages, and only while it is pumped. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

struct websocket;

/* The text is NUL-terminated, and the receiver may change it. */
typedef void websocket_receiver(void *context, char *text, size_t length);

/* The connection is closed with the arena. */
[[nodiscard]] struct websocket *websocket_connect(struct arena *arena, int port, const char *path,
                                                  websocket_receiver *receive, void *context, double deadline_ms,
                                                  struct error *error);
void websocket_send(struct websocket *socket, const char *text, size_t length);
/* Sends and receives until something happens, for at most `wait_ms`. False once the connection is closed. */
bool websocket_pump(struct websocket *socket, double wait_ms);
