/* A scenario's cookies and stored values, as they apply to the page at a URL. */
#pragma once

#include "model/scenario.h"

/* Each with its domain and its path. */
cookie_list credentials_cookies(struct arena *arena, const struct storage_state *storage, const char *page_url);
/* The origin that gets what was stored for this one. */
const char *credentials_origin(struct arena *arena, const struct stored_origin *origin, const char *page_url);
/* The argument of capture/storage.js. */
const char *credentials_local_storage(struct arena *arena, const struct storage_state *storage, const char *page_url);
