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
    /* V8 merges the blocks whose counts are equal in one reading. So a pass that reads more often than the scenario
     * asks for has a total that cannot be compared. */
    bool has_further_readings;
    LIST(struct covered_function *) functions; /* as the browser knows them */
    struct table by_place;
    LIST(struct blob_script) blobs;
};

/* Adds what has run since the last call. Without `goes_on`, nothing more is counted. */
[[nodiscard]] bool script_work_update(struct script_work *work, bool goes_on, struct error *error);
/* Asks the top document, which must be there, something that it answers at once, and leaves out what that runs. */
[[nodiscard]] bool script_work_ask_uncounted(struct script_work *work, const char *question,
                                             const struct cdp_call **call, struct error *error);

/* Gives the sample the work by original function and by package, and the series the modules of the scripts that ran. */
void script_work_record(const struct script_work *work, struct sampler *sampler);
