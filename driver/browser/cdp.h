/* The DevTools protocol: matches replies to calls and hands events to one listener. FRAMEGATE_LOG_PROTOCOL=1 prints
 * the traffic, which includes any secrets, to stderr. */
#pragma once

#include "base/json.h"

struct cdp;

struct cdp_call {
    const char *method;
    bool done;
    const cJSON *result; /* null if the call failed */
    const char *problem; /* then, why */
    bool is_malformed;   /* the browser has no such method, or refuses its parameters */
    double sent_ms, done_ms;
    /* The caller may set this, to be told without waiting. Like a listener, it must not wait. */
    void (*on_done)(void *context, const struct cdp_call *call);
    void *context;
};

/* `session` is "" for the browser itself. A listener may send, but must not wait. */
typedef void cdp_listener(void *context, const char *session, const char *method, const cJSON *params);

[[nodiscard]] struct cdp *cdp_connect(struct arena *arena, int port, const char *path, double deadline_ms,
                                      struct error *error);
void cdp_listen(struct cdp *cdp, cdp_listener *listener, void *context);

/* Starts a call. `params` is a format for the members of its parameter object, without the braces. The call and its
 * result live in `arena`, which must be freed before the connection's. */
[[nodiscard]] [[gnu::format(printf, 5, 6)]] struct cdp_call *
cdp_send(struct cdp *cdp, struct arena *arena, const char *session, const char *method, const char *params, ...);
/* cdp_send, but not before that time. */
[[nodiscard]] [[gnu::format(printf, 6, 0)]] struct cdp_call *cdp_send_at(struct cdp *cdp, struct arena *arena,
                                                                         double due_ms, const char *session,
                                                                         const char *method, const char *params,
                                                                         va_list arguments);

/* Handles what arrives next, waiting no later than `wake_ms`. Fails at the deadline or if the browser is gone. */
[[nodiscard]] bool cdp_pump(struct cdp *cdp, double wake_ms, double deadline_ms, struct error *error);
/* A call that the browser refuses is an ERROR_MACHINE. */
[[nodiscard]] bool cdp_wait(struct cdp *cdp, const struct cdp_call *call, double deadline_ms, struct error *error);
