/* Why there are more draws, vertices, uploads or programs: the layer, or the GL call and its caller. */
#pragma once

#include "explain/inquiry.h"

void explain_drawers(struct inquiry *inquiry);
