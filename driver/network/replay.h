/* Answers requests from a scenario's recording. */
#pragma once

#include "network/site.h"

/* For one page load. */
struct replayer {
    struct arena *arena;
    const struct site *site;
    const struct replay *replay; /* null if the scenario has none */
    const char *origin;          /* the page's */
    struct table latest;         /* the latest response to each kind of request */
};

/* The URL prefixes that have to be paused. */
string_list replay_patterns(const struct replayer *replayer, struct arena *arena);
/* Whether the URL is on another origin that the recording stands in for. */
bool replay_covers(const struct replayer *replayer, struct arena *scratch, const char *address);
/* Answers the request, or fails it as missing. Leaves the answer alone if it is none of the recording's business. */
void replay_answer(struct replayer *replayer, struct arena *arena, const struct request_head *request,
                   struct request_answer *answer);
/* Whether a path on the page's own origin is an API's, to record and replay, and no part of the build under test. */
bool replay_is_api_path(const struct replayer *replayer, struct arena *scratch, const char *path);
/* The URL with HAR_HOME for the page's own origin. Any other is returned as it is. */
const char *replay_stored_url(const struct replayer *replayer, struct arena *arena, const char *url);
