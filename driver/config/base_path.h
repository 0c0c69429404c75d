/* Where a build expects to be served, as its own HTML shows. */
#pragma once

#include "base/arena.h"

/* Such as "/atlas/", if the page names /atlas/assets/app.js and `root` has assets/app.js. null for the top. */
const char *base_path_of(struct arena *arena, const char *html, const char *root);
