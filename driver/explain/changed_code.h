/* Which of the user's files and which packages differ between two builds. The inquiry must have an old one, except for
 * explain_changed_code. */
#pragma once

#include "explain/inquiry.h"

/* Such as "declutter went from 1.0.0 to 1.1.0". Null unless both builds have the package, and its code differs. */
const char *package_change(const struct inquiry *inquiry, const char *package);
/* Whether one of the user's files is known to be new or edited. */
bool file_has_changed(const struct inquiry *inquiry, const char *file);
/* False if a script has a source map in one build only, so that the same code has two names. */
bool have_like_maps(const struct inquiry *inquiry);
bool script_is_mapped(const struct series *series, const char *url);
/* Whether a build that does not list a module lacks it. */
bool lists_all_modules(const struct series *series);

/* Adds the packages that changed, the files too if no cause has been shown, and how to get better names. */
void explain_changed_code(struct inquiry *inquiry);
