/* Requests that do not simply go where they are sent: added headers, routes, replay and recording. Only the URLs that
 * need it are paused. */
#pragma once

#include "measure/visit.h"

/* A paused request. */
struct paused {
    struct visit *visit;
    struct arena *scratch;
    const char *session;
    const cJSON *params;
    const char *id; /* as a JSON string */
    const char *url, *method;
    double due_ms; /* when it may go on */
};

void intercept_prepare_target(struct visit *visit, const char *session);
void intercept_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                       const cJSON *params);
/* Whether a request to this URL never reaches its host. */
bool intercept_answers(struct visit *visit, struct arena *scratch, const char *url);
/* Whether the scenario made this request fail on purpose. */
bool intercept_intended(const struct visit *visit, const char *url);
/* Fails if a route that injects a fault or a delay matched no request. */
[[nodiscard]] bool intercept_check_used(struct visit *visit, struct error *error);

/* A header of the request, or null. */
const char *paused_header(const struct paused *paused, const char *name);
/* The URL with HAR_HOME for the page's own origin. */
const char *paused_har_url(const struct paused *paused);
/* Answers with these headers, and with those that let the page read the answer. */
void paused_fulfil(const struct paused *paused, int status, const pair_list *headers, const char *base64);
void paused_fail(const struct paused *paused, const char *reason);
