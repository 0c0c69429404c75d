/* What the samples of one scenario on one build are taken with, and what they learn from each other. */
#pragma once

#include "artifact/file_store.h"
#include "measure/launcher.h"
#include "model/report.h"
#include "network/site.h"

/* Leaves the page open for a person, instead of taking its evidence. */
struct hold {
    const char *snapshot; /* if not null, the journey stops there */
    void (*tell)(const char *scenario_id, const char *news);
};

struct journey;

/* Ends the journey after a step with `undo`, and lends the page to the caller instead of taking its evidence. */
struct loan {
    const struct step *step;
    /* Its failure is the journey's. */
    bool (*use)(void *context, const struct journey *journey, double latency_ms, struct error *error);
    void *context;
};

/* In which scenes an exact pass works out where each layer of a map draws, which is costly. */
enum placing : int {
    PLACING_NEVER,
    PLACING_WHERE_FREE, /* where script work is read anyway */
    PLACING_ALWAYS,
};

struct sampler {
    struct arena *arena; /* holds the results */
    struct launcher *launcher;
    struct site *site;
    struct file_store *files;
    struct table *shader_sources; /* by hash, for the whole run */
    const struct scenario *scenario;
    struct series *series;
    string_list approved_endings; /* hashes of screenshots whose canvases are known not to be blank */
    struct trace *trace;          /* if set, the sample is traced into it */
    function_work_list *profile;  /* if set, the sample is profiled into it */
    const struct hold *hold;
    const struct loan *loan;
    struct recorder *recorder; /* if set, responses from elsewhere are saved into it */
    enum placing placing;

    /* Learnt from earlier samples. */
    bool has_detail;
    bool needs_webgpu, needs_every_frame;
    bool page_is_missing;      /* the server answered its URL with 404 */
    const char *animates_from; /* the label of the step after which the page never stops drawing */
    struct table resources;
    string_list missing; /* the paths that our server answered with 404 */
};
