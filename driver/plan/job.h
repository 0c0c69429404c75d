/* One pass through the pipeline: corpus, samples, summary, gates, artifact. A plan only decides which samples. */
#pragma once

#include "artifact/stored_artifact.h"
#include "measure/sampler.h"

struct job_options {
    const char *command; /* recorded in the report */
    const char *output, *budgets;
    struct stored *stored_baseline;
    string_list only, tags;
    int samples, warmups, timeout_ms; /* -1 leaves the corpus's own */
    string_list allow_hosts;
    struct shard shard;             /* its count is 0 for the whole corpus */
    const struct report *durations; /* by which to balance the shards, or null */
    bool strict, trace, quick;
    bool timed_only; /* no exact pass */
    bool recording;  /* so the recordings are not read */
    struct browser_options browser;
    /* May add verdicts on the corpus itself, before anything is measured. May be null. */
    bool (*preflight)(struct arena *arena, const struct corpus *corpus, struct report *report, struct error *error);
    /* If it refuses a scenario's first exact pass, nothing more of the scenario is taken. May be null. */
    bool (*is_promising)(const struct sample *pass);
    /* Told of each sample before it is taken. May be null. */
    void (*progress)(const char *scenario_id, const char *activity);
};

struct job {
    struct arena *arena;
    struct job_options options;
    struct corpus *corpus; /* holds only the selected scenarios */
    size_t selected_count; /* in all shards together */
    struct budgets *budgets;
    struct report *report;
    struct launcher *launcher;
    struct file_store files;
    struct table shader_sources;
};

/* Reads the budgets, selects the scenarios and claims the output folder. Starts nothing. */
[[nodiscard]] struct job *job_open(struct arena *arena, const struct corpus *given, const struct job_options *options,
                                   struct error *error);
/* site_open, with the site's hosts allowed in the browser. The site lives in `arena`. */
[[nodiscard]] struct site *job_site(struct job *job, struct arena *arena, const struct corpus *corpus,
                                    const char *build, const struct site *sibling, struct error *error);

/* Adds the scenario's empty result to the report. */
struct result *job_result(struct job *job, const struct scenario *scenario);
struct sampler *job_sampler(struct job *job, struct site *site, const struct scenario *scenario, struct series *series);
/* For samples that belong to no result, of a page that the model's have got to know. */
struct sampler *job_sampler_aside(struct job *job, struct site *site, const struct sampler *model);
/* Tells of the sample and takes it. */
[[nodiscard]] const struct sample *job_take(struct job *job, struct sampler *sampler, struct sample pattern,
                                            const char *activity, struct error *error);

/* Holds the result's snapshots against the approved images of the site's corpus. */
[[nodiscard]] bool job_check_snapshots(struct job *job, const struct site *site, struct result *result,
                                       struct error *error);

/* Ends the browser, applies the gates and writes the artifact. `trouble`, if not null, is what stopped the plan. */
[[nodiscard]] bool job_finish(struct job *job, const struct error *trouble, struct error *error);
