/* Waiting for a page in the exact pass, where time moves only when the scheduler moves it. */
#pragma once

#include "measure/pacer.h"

extern const struct pacer_methods page_time_methods;

/* For a scenario with `freeze`: a fixed number of frames after the load and after each step that acts. */
extern const struct pacer_methods frozen_methods;
