/* How many blocks of JavaScript a page, its frames and its workers have run, and in which functions. */
#pragma once

#include "base/table.h"
#include "browser/coverage.h"
#include "measure/realms.h"
#include "measure/sampler.h"

struct blob_script {
    const char *url;
    struct realm *realm;
    const char *script_id;
    const struct cdp_call *source; /* null until the end of the journey */
};

struct script_work {
    struct realms *realms;
    double total;
    LIST(struct covered_function *) functions; /* as the browser knows them */
    struct table by_place;
    LIST(struct blob_script) blobs;
};

/* Adds what has run since the last call. Without `goes_on`, nothing more is counted. */
[[nodiscard]] bool script_work_update(struct script_work *work, bool goes_on, struct error *error);
/* Forgets what the top document has run since the last call. */
[[nodiscard]] bool script_work_discard(struct script_work *work, struct error *error);

/* Gives the sample the work by original function and by package, and the series the modules of the scripts that ran. */
void script_work_record(const struct script_work *work, struct sampler *sampler);
