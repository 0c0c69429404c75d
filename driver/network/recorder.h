/* Saves the responses that a page gets from elsewhere, for replay. */
#pragma once

#include "base/buffer.h"
#include "network/router.h"

struct recorder {
    struct arena *arena;
    cJSON *entries;      /* of a HAR, until the end with their credentials, and with bodies in base64 */
    secret_list secrets; /* the corpus's, and those that the requests carried */
};

/* A response that is waiting for its body. */
struct recorded_response {
    struct recorder *recorder;
    cJSON *entry;
};

struct recorder *recorder_new(struct arena *arena, const struct corpus *corpus);
/* Null if the response is not to be recorded. */
struct recorded_response *recorder_begin(struct recorder *recorder, struct arena *arena, const struct router *router,
                                         const struct request_head *request, const struct response_head *response);
/* Takes a recorded_response, and its body or null. */
void recorder_take_body(void *response, const struct bytes *body);
/* Takes every credential out of the entries. */
void recorder_finish(struct recorder *recorder);
