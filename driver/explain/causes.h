/* Says why each scenario that fails or warns does so, from what the artifact holds and nothing else. */
#pragma once

#include "model/report.h"

/* Fills in each result's causes. The report must have been judged. */
void explain_report(struct arena *arena, struct report *report, struct scene_files scenes);
