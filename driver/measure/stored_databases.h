/* Restores the IndexedDB databases and the private files of a storage state, each on a blank page of its origin. */
#pragma once

#include "measure/page.h"

bool stored_databases_exist(const struct storage_state *storage);
/* Leaves the tab on the last of those pages. What the browser will not store is an ERROR_INPUT. */
[[nodiscard]] bool stored_databases_restore(struct page *page, struct error *error);
