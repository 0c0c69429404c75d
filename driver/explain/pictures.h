/* Why a picture differs: the layer, the source, the camera, the element or the draw that changed where it does. */
#pragma once

#include "explain/inquiry.h"

void explain_pictures(struct inquiry *inquiry);
