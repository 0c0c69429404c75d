/* Watching a target, and taking the page from one document to another. */
#pragma once

#include "browser/tab.h"

/* Turns on the events of a target that has just attached. */
void target_watch(struct tab *tab, const char *session, enum target_kind kind);
void target_answer_dialog(struct tab *tab, const char *session, bool accept, const char *prompt_text);

struct navigation {
    const char *request_id; /* of the document */
    const char *problem;    /* null if it was opened */
};

/* Returns once the document has begun to arrive, or has failed to. */
[[nodiscard]] bool tab_navigate(struct tab *tab, const char *url, struct navigation *navigation, struct error *error);
void tab_reload(struct tab *tab);
[[nodiscard]] bool tab_clear_cache(struct tab *tab, struct error *error);
