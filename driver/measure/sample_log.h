/* What a page or a command writes into its sample. Everything passes through here, and loses its secrets. */
#pragma once

#include "model/sample.h"
#include "model/scenario.h"

struct sample_log {
    struct arena *arena; /* the sample's */
    struct sample *sample;
    const struct settings *settings;
    const secret_list *secrets;
    const char *origin;       /* of the site, or null */
    struct fault_facts *stop; /* why the journey ended early, or null */
    const cJSON *invariants;  /* the latest that were reported */
};

/* The text without secrets, and with the site's own URLs reduced to paths, which do not change from run to run. */
const char *sample_log_tidy(const struct sample_log *log, struct arena *arena, const char *text);
/* The same, cut to about `max_bytes`. */
const char *sample_log_clip(const struct sample_log *log, struct arena *arena, const char *text, size_t max_bytes);

/* A fault after which the journey goes on. */
void sample_log_fault(struct sample_log *log, struct fault_facts facts);
/* A fault that ends it: an ERROR_SUBJECT, and always false. Those who pass the error on may add to `stop` where the
 * journey was. Only the first is kept. */
[[nodiscard]] bool sample_log_stop(struct sample_log *log, struct error *error, struct fault_facts facts);

/* Records a number, to a hundredth for a time. */
void sample_log_metric(struct sample_log *log, const char *name, double value);
/* The same, in place of any earlier value. */
void sample_log_set_metric(struct sample_log *log, const char *name, double value);

/* Records what an expectation saw, and if it failed returns that as short text. */
const char *sample_log_expectation(struct sample_log *log, const char *of, const cJSON *saw, bool passed);
/* Records an object of invariants. Each value in it that is false is a fault. */
void sample_log_invariants(struct sample_log *log, const cJSON *invariants);
void sample_log_dialog(struct sample_log *log, const char *type, const char *message);
