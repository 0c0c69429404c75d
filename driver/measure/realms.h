/* The driver's end of the probe: the messages that it sends, and the questions that it answers. */
#pragma once

#include "measure/visit.h"

void realms_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                    const cJSON *params);

/* The message of an ERROR_DEADLINE that came early, because the page had failed and was doing nothing. */
#define HOPELESS "gave up"

/* Holds what a script gave. */
#define REALM_OBJECT_GROUP "framegate"

/* Starts a script, whose promise is awaited and whose value is dropped. */
const struct cdp_call *realm_run(struct visit *visit, struct realm *realm, const char *script);
/* Starts a call of the probe, such as "status(true)". */
const struct cdp_call *realm_ask(struct visit *visit, struct realm *realm, const char *question);
/* The value of a finished call; null if its realm went away or it threw. */
const cJSON *realm_answer(const struct cdp_call *call);
/* What a finished call threw, or null. */
const char *realm_exception(struct visit *visit, const struct cdp_call *call);

[[nodiscard]] bool realms_await_top(struct visit *visit, double deadline_ms, struct error *error);
/* Waits for a call of the top document. If a navigation takes the document away, asks the next one `question`. */
[[nodiscard]] bool realms_await_answer(struct visit *visit, const struct cdp_call *call, const char *question,
                                       double deadline_ms, const cJSON **answer, struct error *error);
/* Asks the top document and waits. `answer` may be null. */
[[nodiscard]] bool realms_ask_top(struct visit *visit, const char *question, double deadline_ms, const cJSON **answer,
                                  struct error *error);

enum audience : int { ASK_ALL, ASK_WINDOWS, ASK_THOSE_THAT_DRAW };
/* Asks several realms at once and waits. Each one's call is left in its `question`, which is null if it was not
 * asked. */
[[nodiscard]] bool realms_ask_each(struct visit *visit, enum audience audience, const char *question,
                                   double deadline_ms, struct error *error);

/* A condition as the source of a JavaScript function, and as words for a message. */
const char *condition_source(struct arena *arena, const struct condition *condition);
const char *condition_describe(struct arena *arena, const struct condition *condition);
