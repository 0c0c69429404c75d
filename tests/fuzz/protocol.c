/* DevTools messages, a line each, into a real page. This file stands in for browser/websocket.c. */
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "browser/websocket.h"
#include "config/corpus.h"
#include "measure/page.h"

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
    struct sample_log log = {arena, NEW(arena, struct sample), &scenario->settings};
    struct arena *visit = arena_new();
    struct page *page = page_open(
        visit, &(struct page_options){&browser, &(struct site){corpus}, scenario, scenario->page}, &log, error);
    if (!page)
        abort();
    for (char *line; (line = text_next_line(&text));)
        browser_end.receive(browser_end.context, line, strlen(line));
    frames_visible(&page->frames);
    page_counts(page);
    frames_record_pace(&page->frames, &log, "", 0, INFINITY);
    requests_describe_open(&page->requests);
    arena_free(visit);
}
