/* Gives the page its cookies, stored values and request headers. */
#pragma once

#include "measure/visit.h"

/* JSON arrays, for Storage.setCookies and for capture/storage.js. */
const char *credentials_cookies(struct visit *visit);
const char *credentials_local_storage(struct visit *visit);

void credentials_prepare_target(struct visit *visit, const char *session);
void credentials_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                         const cJSON *params);
