/* The stopping rule of `ab`. docs/ab.md gives the reasoning and the simulated rates. */
#pragma once

#include "base/random.h"
#include "model/comparison.h"

constexpr int SEQUENTIAL_MAX_PAIRS = 80;
/* A page that is kept open gives this many pairs, and no verdict rests on fewer than two pages of each build. */
constexpr int SEQUENTIAL_PAIRS_ON_A_PAGE = 14;
constexpr int SEQUENTIAL_FIRST_LOOK_ON_PAGES = 2 * SEQUENTIAL_PAIRS_ON_A_PAGE;
/* How often a whole run of two equivalent builds may fail. */
constexpr double SEQUENTIAL_FALSE_ALARM_RATE = 0.01;

/* One metric's pairs. */
struct paired_metric {
    const char *name;
    bool gated, higher_is_better;
    double floor; /* the least limit, in the metric's unit */
    number_list old, new;
    struct change change;
    double least_percent; /* the least limit, as a percentage */
    double least_value;   /* smaller values are entered as this */
};
typedef LIST(struct paired_metric) paired_metric_list;

struct sequential_rule {
    double limit_percent;
    int scenario_count;    /* among which the false alarms are shared */
    bool work_is_equal;    /* by the exact pass, so that a small change need not be resolved */
    bool is_on_open_pages; /* the pairs are not loads */
};

/* Whether the evidence is looked at after this many pairs. */
bool sequential_looks_at(int pairs);
/* Gives a verdict, which then stands, to each gated metric that it can decide. Returns whether the scenario can stop.
 */
bool sequential_look(paired_metric_list *metrics, const struct sequential_rule *rule);
/* Once sampling has stopped: judges every metric that has no verdict yet. Only this gives "unsure". */
void sequential_conclude(paired_metric_list *metrics, const struct sequential_rule *rule);
/* The limit in percent, given the old build's values. */
double sequential_limit(const struct paired_metric *paired, const struct sequential_rule *rule);

/* Which build goes first: each block of two pairs has both orders, and chance decides which comes first. */
struct turn_order {
    struct random random;
    int pairs;
    bool old_first;
};
bool sequential_old_goes_first(struct turn_order *order);
