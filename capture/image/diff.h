/* Comparing two images. */
#pragma once

#include "base/box.h"
#include "capture/image/image.h"

struct diff_rules {
    int color_tolerance; /* in levels of eight bits */
    bool ignore_antialiasing;
    box_list masks;
};

struct diff {
    int width, height; /* of the box that holds both images */
    bool same_size;
    double compared, different; /* a pixel that only one image has is different */
    double max_delta;           /* of any channel of a different pixel, in levels of eight bits */
    box_list regions;           /* the largest, by their number of different pixels */
    int region_count;
    /* private: the rows of the diff image, with a mark for each pixel that is not the same */
    struct bytes marks;
};

struct diff diff_images(struct arena *arena, const struct image *old, const struct image *new,
                        const struct diff_rules *rules);
/* Whether the images count as the same when this share of the compared pixels may differ. */
bool diff_is_within(const struct diff *diff, double share_tolerance);
/* Adds boxes that cover the different pixels, and a margin of 8 to 15 around them. */
void diff_cover(struct arena *arena, const struct diff *diff, box_list *boxes);

/* A PNG: the new image faded, with different pixels in red, tolerated ones in yellow and masks in blue. */
struct bytes diff_draw(struct arena *arena, struct diff *diff, const struct image *new);
