/* Gives the page its cookies and stored values. */
#pragma once

#include "measure/visit.h"

/* JSON arrays, for Storage.setCookies and for capture/storage.js. */
const char *credentials_cookies(struct visit *visit);
const char *credentials_local_storage(struct visit *visit);
