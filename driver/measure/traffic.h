/* The requests of a page and its workers: which are open, which failed, and which were blocked. */
#pragma once

#include "measure/visit.h"

void traffic_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                     const cJSON *params);
/* Fails the sample, and returns true, if the URL's host is not allowed. */
bool traffic_check_host(struct visit *visit, struct arena *scratch, const char *url);
/* Whether a response of this media type is meant to stay open. */
bool traffic_is_stream_type(const char *type);
/* A worker could not load its script. */
void traffic_worker_failed(struct visit *visit, const char *url);
/* Such as "the request for /tiles/3/4/5.pbf has not ended"; null if none is open. */
const char *traffic_describe_open(struct visit *visit);
