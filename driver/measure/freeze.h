/* The frozen pass: the page's clock stands still, and moves a frame at a time once nothing is on its way. */
#pragma once

#include "measure/pacer.h"

struct pacer_methods freeze_methods(void);
