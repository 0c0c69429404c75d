/* The causes that a stack gives. */
#pragma once

#include "explain/inquiry.h"

/* Where an exception was thrown, an error was logged, or what leaked was made. */
void explain_faults(struct inquiry *inquiry);
/* Which function keeps a page from coming to rest. */
void explain_restlessness(struct inquiry *inquiry);
