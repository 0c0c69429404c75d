/* Answers requests from a scenario's recording. */
#pragma once

#include "measure/intercept.h"

/* The URL prefixes that have to be paused. */
string_list replay_patterns(struct visit *visit, struct arena *arena);
/* Whether the URL is on another origin that the recording stands in for. */
bool replay_covers(struct visit *visit, struct arena *scratch, const char *url);
/* Answers the request, or fails it as a miss. False if it is none of the recording's business. */
bool replay_answer(const struct paused *paused);
/* Whether a path on the page's own origin is an API's, to record and replay, and no part of the build under test. */
bool replay_is_api_path(const struct visit *visit, struct arena *scratch, const char *path);
