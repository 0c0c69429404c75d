/* How many blocks of JavaScript a page, its frames and its workers have run, and in which functions. */
#pragma once

#include "base/table.h"
#include "measure/realms.h"

struct script_work {
    struct realms *realms;
    double total;
    function_work_list functions; /* their URLs are as the browser gives them */
    struct table places;          /* of those in the list */
};

/* Adds what has run since the last call. Leaving out `goes_on` saves time at the end of a journey. */
[[nodiscard]] bool script_work_update(struct script_work *work, bool goes_on, struct error *error);
/* Forgets what the top document has run since the last call. */
[[nodiscard]] bool script_work_discard(struct script_work *work, struct error *error);

/* The functions that did most, in the sample's arena. */
function_work_list script_work_busiest(const struct script_work *work);
