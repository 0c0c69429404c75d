/* The sampleEvidence of a report's scenarios. */
#pragma once

#include "model/report.h"

/* Call it when the gates have spoken. */
void fixture_evidence_fill(struct arena *arena, struct report *report);
