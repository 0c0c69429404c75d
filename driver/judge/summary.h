/* From samples to their summary. */
#pragma once

#include "model/scenario.h"
#include "model/series.h"

/* Fills in the series's summary and whether it passed. The scenario gives the units of its reported numbers. */
void summarize(struct arena *arena, struct series *series, const struct scenario *scenario);
