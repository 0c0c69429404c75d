/* DevTools messages, a line each, into a real visit. This file stands in for net/websocket.c. */
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "browser/websocket.h"
#include "config/corpus.h"
#include "measure/frames.h"
#include "measure/traffic.h"

/* It answers each call with an empty result. */
static struct websocket {
    struct arena *arena;
    websocket_receiver *receive;
    void *context;
    long sent, answered;
} browser_end;

struct websocket *websocket_connect(struct arena *arena, int port, const char *path, websocket_receiver *receive,
                                    void *context, double deadline_ms, struct error *error)
{
    browser_end = (struct websocket){arena, receive, context};
    return &browser_end;
}

void websocket_send(struct websocket *socket, const char *text, size_t length)
{
    socket->sent++;
}

bool websocket_pump(struct websocket *socket, double wait_ms)
{
    char *reply = arena_printf(socket->arena, "{\"id\":%ld,\"result\":{}}", ++socket->answered);
    socket->receive(socket->context, reply, strlen(reply));
    return socket->answered <= socket->sent;
}

FUZZ(protocol)
{
    const struct corpus *corpus =
        corpus_from_json(arena, corpus_json_of_page(arena, "s", nullptr, "http://127.0.0.1/"), "file", ".", error);
    const struct scenario *scenario = corpus->scenarios.items;
    struct browser browser = {.cdp = cdp_connect(arena, 0, "", INFINITY, error), .spare = {"C", "S", true}};
    struct sampler sampler = {arena, &(struct launcher){.browser = &browser}, &(struct site){corpus},
                              .scenario = scenario, NEW(arena, struct series)};
    struct visit visit = {arena_new(),          &sampler, scenario, &scenario->settings, NEW(arena, struct sample),
                          .url = scenario->page};
    if (!visit_open(&visit, error))
        abort();
    for (char *line; (line = text_next_line(&text));)
        browser_end.receive(browser_end.context, line, strlen(line));
    frames_visible(&visit, arena);
    frames_counts(&visit);
    frames_record_pace(&visit, "", 0, INFINITY);
    traffic_describe_open(&visit);
    arena_free(visit.arena);
}
