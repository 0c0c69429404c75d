/* Whether each of a page's large canvases shows something, and can be seen. */
#pragma once

#include "artifact/file_store.h"
#include "measure/page.h"

/* Fills in the picture's verdict. It is the page's last screenshot, and the page is of no further use afterwards. */
[[nodiscard]] bool canvas_check(struct page *page, struct stored_picture *stored, struct error *error);
