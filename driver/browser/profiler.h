/* V8's sampling CPU profiler. */
#pragma once

#include "browser/tab.h"

void target_start_profile(struct tab *tab, const char *session);
/* The call and its result live in `arena`. */
[[nodiscard]] const struct cdp_call *target_stop_profile(struct tab *tab, struct arena *arena, const char *session);

/* A function on one path of calls. */
struct profile_node {
    const char *name, *url; /* the URL is empty for what is not the page's script */
    int line, column;       /* where it begins, counted from 1 */
    double ms;              /* spent in itself */
    const struct profile_node *caller;
};
typedef LIST(struct profile_node) profile_node_list;

/* Each caller comes before those that it calls. */
profile_node_list profile_read(struct arena *arena, const struct cdp_call *call);
