/* Each metric across stored runs, and its views. */
#pragma once

#include "model/environment.h"
#include "model/metric.h"
#include "stats/shifts.h"

struct trend_run {
    const char *name;                      /* as it was given */
    const char *generated_at, *git_commit; /* the commit may be null */
    int browser_major;
};

/* The values that may be compared: of one definition of the scenario and, unless they are exact, of one runner class.
 */
struct trend_line {
    size_t runner_class; /* the first is 1; 0 for an exact count */
    number_list values;
    LIST(size_t) runs; /* for each value, its place among the trend's runs */
    shift_list shifts;
};

struct trend_metric {
    const char *name;
    struct metric_info info;
    bool is_exact;
    LIST(struct trend_line *) lines;
    const struct trend_line *latest;
};

struct trend_scenario {
    const char *name; /* its id, and its corpus's if the runs have several */
    LIST(struct trend_metric *) metrics;
    size_t broken_runs; /* which gave no values */
};

struct trend {
    LIST(struct trend_run) runs; /* the oldest first */
    LIST(const struct environment *) runner_classes;
    LIST(struct trend_scenario *) scenarios;
    string_list skipped; /* why, for each artifact that could not be used */
};

/* A shift, in words. */
struct trend_finding {
    const struct trend_scenario *scenario;
    const struct trend_metric *metric;
    bool is_worse;
    double weight;
    const char *what;  /* such as "stepped from 84 to 168 (+100%)" */
    const char *where; /* such as "at run-12 (commit 1a2b3c4d5e, 2027-01-09)" */
};
typedef LIST(struct trend_finding) trend_finding_list;

/* The changes for the worse come first, and among each the largest. */
trend_finding_list trend_findings(struct arena *arena, const struct trend *trend);
bool trend_shift_is_worse(const struct trend_metric *metric, const struct shift *shift);
/* Such as "40 runs from 2027-01-09 to 2027-03-01, on 2 runner classes". */
const char *trend_span(struct arena *arena, const struct trend *trend);
/* What to say where there is no finding. */
const char *trend_no_findings(struct arena *arena);
/* Such as "run-12 (commit 1a2b3c4d5e, 2027-01-09)". */
const char *trend_run_label(struct arena *arena, const struct trend_run *run);
const char *trend_run_day(struct arena *arena, const struct trend_run *run);
const char *trend_class_label(struct arena *arena, const struct environment *environment);
/* Whether it has one value in all runs. */
bool trend_is_constant(const struct trend_metric *metric);

/* The lines for a terminal, not yet made safe for one. */
string_list trend_terminal_view(struct arena *arena, const struct trend *trend);
const char *trend_html_view(struct arena *arena, const struct trend *trend);
