#include "measure/questions.h"

#include <math.h>

#include "base/clock.h"
#include "measure/stop_cause.h"

/* How long a page that has failed and is doing nothing is given to meet a condition all the same. */
constexpr int FAILED_PAGE_PATIENCE_MS = 1500;

struct question question_about(struct arena *arena, const char *function, const struct condition *condition)
{
    return (struct question){arena_printf(arena, "%s(%s)", function, condition_source(arena, condition)),
                             condition_describe(arena, condition)};
}

bool question_start(struct page *page, struct question *question, struct error *error)
{
    page->tab->awaited = question->subject ? question->subject : "the page to answer";
    if (!realms_await_top(&page->realms, error))
        return false;
    question->call = realm_ask(&page->realms, page->realms.top, question->source);
    return true;
}

static bool is_hopeless(const struct page *page, const struct cdp_call *call)
{
    double idle_ms = clock_now_ms() - fmax(page_last_activity_ms(page), call->sent_ms);
    return page->news.unmet && sample_has_faults(page->log->sample) && !page->requests.open_count &&
           idle_ms > FAILED_PAGE_PATIENCE_MS;
}

bool question_await(struct page *page, struct question *question, struct error *error)
{
    page->tab->awaited = question->subject ? question->subject : "the page to answer";
    if (question->only_looks && page->scheduler && !scheduler_await_answer(page->scheduler, question->call, error))
        return false;
    while (!question->call->result) {
        bool was_refused = question->call->done;
        if (!was_refused && is_hopeless(page, question->call))
            return stop_for_waiting(page, FAULT_GAVE_UP, error);
        if (was_refused ? !tab_pump(page->tab, clock_now_ms() + 1, error) || !question_start(page, question, error)
                        : !page_serve(page, question->call, error))
            return false;
    }
    const char *exception = script_exception(page->arena, question->call);
    question->answer = script_value(question->call);
    enum fault_code code = script_has_syntax_error(question->call) ? FAULT_CONDITION_SYNTAX : FAULT_CONDITION_THREW;
    return !exception || sample_log_stop(page->log, error, (struct fault_facts){code, page->tab->awaited, exception});
}

bool question_ask(struct page *page, struct question *question, struct error *error)
{
    page->news.unmet = nullptr;
    return question_start(page, question, error) && question_await(page, question, error);
}

bool question_ask_uncounted(struct page *page, struct question *question, struct error *error)
{
    if (!page->scheduler)
        return question_ask(page, question, error);
    page->tab->awaited = question->subject ? question->subject : "the page to answer";
    return realms_await_top(&page->realms, error) &&
           script_work_ask_uncounted(&page->scheduler->script_work, question->source, &question->call, error) &&
           question_await(page, question, error);
}
