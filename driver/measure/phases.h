/* Divides a journey's work among its load and its steps. */
#pragma once

#include "measure/page.h"

/* Where the load or a step began, and the counts at that moment. */
struct phase {
    const struct step *step; /* null for the load */
    double start_at;
    metric_list counts;
    bool has_script_work; /* which takes time to read, and so is read only around named steps */
};

struct phases {
    LIST(struct phase) all;
    bool repeating;
};

/* From here on, work is counted for this step; with null, for the load. */
[[nodiscard]] bool phases_begin(struct phases *phases, struct page *page, const struct step *step, double start_at,
                                struct error *error);
/* Set-up steps and the cycles of a repeat record nothing. */
bool phases_are_measured(const struct phases *phases);
/* The step whose work is being counted, or null. */
const struct step *phases_step(const struct phases *phases);

/* "setup", "load", or the present step's label. */
const char *phases_label(const struct phases *phases);
/* Records the counts of the journey, and of each phase. */
void phases_record(const struct phases *phases, const struct page *page);
