/* The verdict on a sample's faults. */
#pragma once

#include "model/sample.h"

/* Where the fault is listed: under its own kind, or as allowed. `texts` are the forms of its words and source that a
 * pattern of `allowErrors` may match. */
enum fault_kind judge_fault(const struct fault_facts *facts, const string_list *texts, const string_list *allow_errors);
/* Drops the faults that only echo another, and decides whether the sample passed. */
void judge_sample(struct sample *sample);
