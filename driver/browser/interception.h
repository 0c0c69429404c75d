/* Pausing requests, and answering them. */
#pragma once

#include "browser/tab.h"

/* A download counts as a document. */
enum paused_responses : int { RESPONSES_NONE, RESPONSES_OF_DOCUMENTS, RESPONSES_ALL };

/* Pauses the requests whose URL begins with one of the patterns, in which * stands for any text; and
 * some responses too. */
void target_intercept(struct tab *tab, const char *session, enum target_kind kind, const string_list *patterns,
                      enum paused_responses responses);
/* After the answer's delay. `id` is that of the paused_event. */
void paused_answer(struct tab *tab, const char *session, const char *id, const struct request_answer *answer);

/* `body` is null if the browser does not have it. */
typedef void body_taker(void *context, const struct bytes *body);
/* Lets a paused response go on. If `take` is not null, that is given its body first. */
void paused_release_response(struct tab *tab, const char *session, const char *id, body_taker *take, void *context);
