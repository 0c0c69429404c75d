/* Saves the responses that a page gets from elsewhere, for replay. */
#pragma once

#include "measure/intercept.h"

struct recorder {
    struct arena *arena;
    cJSON *entries;      /* of a HAR, with their credentials still in them */
    secret_list secrets; /* the corpus's, and those that the requests carried */
};

struct recorder *recorder_new(struct arena *arena, const struct corpus *corpus);
/* Takes a request that is paused at its response, and lets it go on. */
void recorder_take(const struct paused *paused);
/* Takes every credential out of the entries. */
void recorder_finish(struct recorder *recorder);
