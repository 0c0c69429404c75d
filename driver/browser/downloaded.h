/* The browsers that Playwright and Puppeteer have downloaded. */
#pragma once

#include "base/arena.h"

/* The newest headless shell, or else the newest full browser, of Playwright and then of Puppeteer. null if there is
 * none. */
const char *downloaded_browser(struct arena *arena, bool needs_window);
