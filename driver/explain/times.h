/* Why a time grew where the counts do not say: a function by its CPU time, a stage, or a request. */
#pragma once

#include "explain/inquiry.h"

void explain_times(struct inquiry *inquiry);
