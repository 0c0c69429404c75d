/* DevTools messages, a line each, into a real page. */
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "browser/transport.h"
#include "config/corpus.h"
#include "measure/page.h"

/* It answers each call with an empty result. */
struct browser_end {
    struct transport transport;
    struct arena *arena;
    long sent, answered;
};

static void count_call(struct transport *transport, const char *text, size_t length)
{
    ((struct browser_end *)transport)->sent++;
}

static bool answer_call(struct transport *transport, double wait_ms)
{
    struct browser_end *end = (struct browser_end *)transport;
    char *reply = arena_printf(end->arena, "{\"id\":%ld,\"result\":{}}", ++end->answered);
    transport->receive(transport->context, reply, strlen(reply));
    return end->answered <= end->sent;
}

FUZZ(protocol)
{
    const struct corpus *corpus =
        corpus_from_json(arena, corpus_json_of_page(arena, "s", nullptr, "http://127.0.0.1/"), "file", ".", error);
    const struct scenario *scenario = corpus->scenarios.items;
    struct browser_end *end = NEW(arena, struct browser_end);
    *end = (struct browser_end){{count_call, answer_call}, arena};
    struct browser browser = {.cdp = cdp_over(arena, &end->transport), .spare = {"C", "S", true}};
    struct sample_log log = {arena, NEW(arena, struct sample), &scenario->settings};
    struct arena *visit = arena_new();
    struct page *page = page_open(
        visit, &(struct page_options){&browser, &(struct site){corpus}, scenario, scenario->page}, &log, error);
    if (!page)
        abort();
    for (char *line; (line = text_next_line(&text));)
        end->transport.receive(end->transport.context, line, strlen(line));
    frames_visible(&page->frames);
    page_counts(page);
    frames_record_pace(&page->frames, &log, "", 0, INFINITY);
    requests_describe_open(&page->requests);
    arena_free(visit);
}
