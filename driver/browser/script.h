/* Running JavaScript in a target. */
#pragma once

#include "browser/tab.h"

enum script_value : int { SCRIPT_VALUE_DROPPED, SCRIPT_VALUE_WANTED };

/* Starts a script in a context (with 0, the target's own), and awaits its promise. The browser refuses the call if the
 * context is gone. */
[[nodiscard]] const struct cdp_call *script_start(struct tab *tab, const char *session, int context_id,
                                                  const char *source, enum script_value value);
/* The value of a finished script; null if its context went away or it threw. Accepts null. */
const cJSON *script_value(const struct cdp_call *call);
/* The first line of what a finished script threw, or null. */
const char *script_exception(struct arena *arena, const struct cdp_call *call);
bool script_has_syntax_error(const struct cdp_call *call);

/* Has a script run first in each new document of a page or a frame. */
void script_add_to_documents(struct tab *tab, const char *session, const char *source);
/* Gives each context a global function, whose calls arrive as EVENT_BINDING_CALLED. */
void script_add_binding(struct tab *tab, const char *session, const char *name);
/* Ends a script that does not return. */
void script_terminate(struct tab *tab, const char *session);
/* Drops what the inspector itself keeps alive: what the page logged, and what our scripts returned. */
void script_release_values(struct tab *tab, const char *session);
