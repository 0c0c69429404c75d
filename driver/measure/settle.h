/* Deciding that a page is done: by its `ready`, or because it has gone quiet. */
#pragma once

#include "measure/visit.h"

enum frames_awaited : int {
    FRAMES_DRAWN, /* those whose calls were issued */
    FRAMES_BEGUN, /* and one that the page has asked for */
};
/* Waits for frames to be finished, in every frame and worker. `now_at`, if not null, gets the browser's time. */
[[nodiscard]] bool settle_frames(struct visit *visit, enum frames_awaited awaited, double deadline_ms, double *now_at,
                                 struct error *error);
[[nodiscard]] bool settle_condition(struct visit *visit, const struct condition *condition, double deadline_ms,
                                    struct error *error);

/* After a navigation. With `needs_frame`, it also waits for the new document's first frame. */
[[nodiscard]] bool settle_load(struct visit *visit, const struct condition *ready, bool needs_frame, double deadline_ms,
                               struct error *error);
/* Until nothing has been drawn or loaded for the scenario's quiet window, and no short timer is pending. */
[[nodiscard]] bool settle_quiet(struct visit *visit, double deadline_ms, struct error *error);
/* Until no request is open and a frame has gone by with no drawing: the least that a screenshot needs. */
[[nodiscard]] bool settle_still(struct visit *visit, double deadline_ms, struct error *error);
/* Until no request is open, and what the last ones brought is drawn. */
[[nodiscard]] bool settle_requests(struct visit *visit, double deadline_ms, struct error *error);

/* Rewrites an ERROR_DEADLINE as an ERROR_SUBJECT that says what was awaited and what is outstanding. Always false. */
[[nodiscard]] bool settle_explain(struct visit *visit, const char *awaited, struct error *error);
