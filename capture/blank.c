#include "capture/blank.h"

#include <string.h>

/* A canvas at a fractional position blends into the backdrop over this many pixels. */
enum { EDGE = 2 };

bool image_is_one_colour(const struct image *image)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    return memcmp(image->pixels, image->pixels + 1, (count - 1) * sizeof(uint32_t)) == 0;
}

static bool near_backdrop(const struct image *image, int x, int y, uint32_t backdrop)
{
    for (int near_y = y - EDGE; near_y <= y + EDGE; near_y++)
        for (int near_x = x - EDGE; near_x <= x + EDGE; near_x++)
            if (near_x < 0 || near_y < 0 || near_x >= image->width || near_y >= image->height ||
                image->pixels[(size_t)near_y * (size_t)image->width + (size_t)near_x] == backdrop)
                return true;
    return false;
}

bool canvases_are_blank(const struct image *isolated)
{
    /* The colour that the probe puts behind the page. It puts another behind each canvas, so that a flat shape on a
     * transparent canvas has an edge too. */
    const uint32_t backdrop = image_pixel(1, 254, 3);
    size_t width = (size_t)isolated->width;
    for (int y = 1; y < isolated->height; y++) {
        const uint32_t *pixel = isolated->pixels + (size_t)y * width + 1;
        for (int x = 1; x < isolated->width; x++, pixel++)
            if ((*pixel != pixel[-1] || *pixel != *(pixel - width)) && !near_backdrop(isolated, x, y, backdrop))
                return false;
    }
    return true;
}
