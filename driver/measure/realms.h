/* The frames and workers in which the probe runs, and the questions that it answers. */
#pragma once

#include "browser/script.h"
#include "measure/sample_log.h"

struct realm {
    const char *session, *url;
    int context_id;
    size_t number; /* in the order in which they began */
    bool is_window, gone;
    bool may_block; /* it has shared memory, and may sleep on it for ever */
    bool has_canvas, draws;
    const struct cdp_call *question; /* the latest that it was asked */
    const struct cdp_call *agenda;   /* in the exact pass */
};

struct realms {
    struct arena *arena;
    struct tab *tab;
    struct sample_log *log;
    LIST(struct realm *) all;
    struct realm *top;    /* null between documents */
    double top_origin_at; /* the start of its navigation */
    double origin_at;     /* the start of the first navigation */
    bool shares_memory;   /* the page is cross-origin isolated */
};

/* Null if the probe has not said hello from there. */
struct realm *realms_find(const struct realms *realms, const char *session, int context_id);
void realms_add(struct realms *realms, const char *session, int context_id, const cJSON *hello);
/* Follows the ends of contexts and targets. */
void realms_observe(struct realms *realms, const struct event *event);
void realms_forget(struct realms *realms);
/* A time of the browser's, in milliseconds since the first navigation; NAN for 0. */
double realms_time_of(const struct realms *realms, double at);

/* Starts a user's script, whose promise is awaited and whose value is dropped. */
[[nodiscard]] const struct cdp_call *realm_run(struct realms *realms, const struct realm *realm, const char *script);
/* Starts a call of the probe, such as "status(true)". */
[[nodiscard]] const struct cdp_call *realm_ask(struct realms *realms, const struct realm *realm, const char *question);

[[nodiscard]] bool realms_await_top(struct realms *realms, struct error *error);

enum audience : int { ASK_ALL, ASK_WINDOWS, ASK_THOSE_THAT_DRAW };
/* Asks several realms at once and waits. Each one's call is left in its `question`, which is null if it was not
 * asked. */
[[nodiscard]] bool realms_ask_each(struct realms *realms, enum audience audience, const char *question,
                                   struct error *error);

/* The same for a question to each target, of which several realms may share one. The calls live in `arena`. */
typedef const struct cdp_call *target_asker(struct tab *tab, struct arena *arena, const char *session);
[[nodiscard]] bool realms_ask_targets(struct realms *realms, struct arena *arena, target_asker *ask,
                                      struct error *error);

/* Until each realm has answered its `question`. */
[[nodiscard]] bool realms_await_answers(struct realms *realms, struct error *error);
bool realms_have_answered(const struct realms *realms);

/* Whether every realm answers within that time, or may be asleep on shared memory. */
[[nodiscard]] bool realms_ping(struct realms *realms, double patience_ms, bool *all_answer, struct error *error);

/* The browser's time. */
[[nodiscard]] bool realms_now(struct realms *realms, double *now_at, struct error *error);

/* A condition as the source of a JavaScript function, and as words for a message. */
const char *condition_source(struct arena *arena, const struct condition *condition);
const char *condition_describe(struct arena *arena, const struct condition *condition);
