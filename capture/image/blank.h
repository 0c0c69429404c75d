/* Whether anything was drawn. Reading a WebGL canvas from script wrongly finds it blank once it has been shown, so
 * the judge is a screenshot. */
#pragma once

#include "capture/image/image.h"

bool image_is_one_colour(const struct image *image);
/* Of two images in the same format. */
bool images_are_equal(const struct image *a, const struct image *b);

/* For a screenshot of one canvas alone (capture/probe/isolation.js): whether it shows nothing but flat colour. */
bool canvas_is_blank(const struct image *alone);

/* Whether some edge of that canvas is in the screenshot of the whole page too. */
bool canvas_shows_in(const struct image *alone, const struct image *whole);
