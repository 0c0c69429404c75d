/* Waiting for a page that runs in real time. */
#pragma once

#include "measure/pacer.h"

extern const struct pacer_methods real_time_methods;
