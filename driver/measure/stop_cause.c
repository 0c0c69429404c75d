#include "measure/stop_cause.h"

#include "base/clock.h"
#include "base/text.h"

constexpr int PING_PATIENCE_MS = 1000;

/* A script that does not return blocks its thread, which then answers nothing. */
static void add_stuck_threads(struct page *page, struct buffer *causes)
{
    struct error ignored;
    tab_set_timeout(page->tab, PING_PATIENCE_MS);
    if (!page->realms.top || realms_ask_each(&page->realms, ASK_ALL, "ping()", &ignored))
        return;
    bool main_is_stuck = false;
    FOR_EACH (entry, page->realms.all) {
        const struct realm *realm = *entry;
        if (realm->gone || !realm->question || realm->question->done || realm->may_block ||
            (realm->is_window && main_is_stuck))
            continue;
        main_is_stuck |= realm->is_window;
        page->damaged = true;
        buffer_join(causes, "; ",
                    arena_printf(page->arena, "the %s %s is stuck in a script or a GL call, as in an endless loop",
                                 realm->is_window ? "main thread of" : "worker", realm->url));
        script_terminate(page->tab, realm->session);
    }
}

bool stop_for_waiting(struct page *page, enum fault_code code, struct error *error)
{
    const char *awaited = text_or(page->tab->awaited, "the page"), *requests = requests_describe_open(&page->requests);
    struct buffer causes = {};
    bool was_drawing = clock_now_ms() - page->frames.last_frame_ms < PING_PATIENCE_MS;
    add_stuck_threads(page, &causes);
    /* A stuck thread is why its requests seem open, and why nothing new is known of the condition. */
    if (page->news.unmet)
        buffer_join(&causes, "; ", page->news.unmet);
    if (requests && !page->damaged)
        buffer_join(&causes, "; ", requests);
    if (was_drawing && !causes.length)
        buffer_puts(&causes, "it was still drawing");
    if (!causes.length)
        buffer_puts(&causes, "a promise or a timer was still pending");
    return sample_log_stop(
        page->log, error,
        (struct fault_facts){code, awaited, buffer_finish(&causes, page->arena), page->log->settings->timeout_ms});
}

struct fault_facts *stop_cause(struct page *page, struct error *error)
{
    if (!error_is_subjects(error))
        return nullptr;
    const struct tab *tab = page->tab;
    enum fault_code code = tab->crashed ? FAULT_PAGE_CRASHED : tab->closed ? FAULT_PAGE_CLOSED : FAULT_OTHER;
    if (!page->log->stop && error->kind == ERROR_DEADLINE)
        (void)stop_for_waiting(page, FAULT_TIMED_OUT, error);
    else if (!page->log->stop)
        (void)sample_log_stop(page->log, error, (struct fault_facts){code, .detail = error->message});
    return page->log->stop;
}
