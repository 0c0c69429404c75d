/* Questions to the page's top document, which a navigation may replace while they are open. */
#pragma once

#include "measure/page.h"

struct question {
    const char *source;  /* a call of the probe, such as "ping()" */
    const char *subject; /* what it is about, for a message; may be null */
    bool only_looks;     /* it gives the page nothing to do */
    const struct cdp_call *call;
    const cJSON *answer;
};

/* Calls the probe's `function` with a condition. */
struct question question_about(struct arena *arena, const char *function, const struct condition *condition);

[[nodiscard]] bool question_start(struct page *page, struct question *question, struct error *error);
/* If the document is replaced, asks the next one. */
[[nodiscard]] bool question_await(struct page *page, struct question *question, struct error *error);
/* Both of those. */
[[nodiscard]] bool question_ask(struct page *page, struct question *question, struct error *error);
/* For a question that is answered at once, but runs the code of the page's libraries: that is not the page's work. */
[[nodiscard]] bool question_ask_uncounted(struct page *page, struct question *question, struct error *error);
