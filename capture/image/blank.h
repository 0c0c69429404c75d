/* Whether anything was drawn. Reading a WebGL canvas from script wrongly finds it blank once it has been shown, so
 * the judge is a screenshot. */
#pragma once

#include "capture/image/image.h"

bool image_is_one_colour(const struct image *image);
/* For a screenshot taken after the probe's isolateCanvases: whether the canvases show nothing but flat colour. */
bool canvases_are_blank(const struct image *isolated);
