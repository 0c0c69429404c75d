/* Adds up work by the original function that did it. */
#pragma once

#include "base/table.h"
#include "measure/sample_log.h"

struct tally_entry {
    struct function_work work;
    double most; /* that one place in it did */
};

struct function_tally {
    struct arena *arena;
    LIST(struct tally_entry *) entries;
    struct table by_function;
};

/* The origin's strings must outlive the tally. */
void function_tally_add(struct function_tally *tally, struct origin origin, double amount);
/* Those that did most, fit to be stored. */
function_work_list function_tally_busiest(struct function_tally *tally, const struct sample_log *log);
