/* Takes the samples of one scenario on one build. The plans decide how many, and in what order. */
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
    const struct hold *hold;
    struct recorder *recorder; /* if set, responses from elsewhere are saved into it */

    /* Learnt from earlier samples. */
    bool has_detail;
    bool needs_webgpu;
    bool page_is_missing;      /* the server answered its URL with 404 */
    const char *animates_from; /* the label of the step after which the page never stops drawing */
    struct table resources;
    string_list missing; /* the paths that our server answered with 404 */
};

/* Takes one sample, like `pattern` in its role (warm-up, frozen, side and pair), and adds it to the series unless it
 * is a warm-up that passed. A broken page gives a failed sample; null means that the run cannot go on. */
[[nodiscard]] const struct sample *sampler_take(struct sampler *sampler, struct sample pattern, struct error *error);

/* Adds a fault without its secrets. The scenario may allow it. */
void sampler_fault(const struct sampler *sampler, struct sample *sample, enum fault_kind kind, const char *message,
                   const char *source);
/* The text without secrets, and with the site's own URLs reduced to paths, which do not change from run to run. */
const char *sampler_tidy(struct arena *arena, const struct sampler *sampler, const char *text);
/* Records what an expectation saw, without its secrets, and if it failed returns that as short text. */
const char *sampler_expectation(const struct sampler *sampler, struct sample *sample, const char *of, const cJSON *saw,
                                bool passed);
/* Records an object of invariants. Each value in it that is false is a fault. */
void sampler_invariants(struct sampler *sampler, struct sample *sample, const cJSON *invariants);

/* The two kinds of sample. A fault of the page or command is an ERROR_SUBJECT or a fault in the sample. */
[[nodiscard]] bool sample_page(struct sampler *sampler, struct sample *sample, struct error *error);
[[nodiscard]] bool sample_command(struct sampler *sampler, struct sample *sample, struct error *error);
