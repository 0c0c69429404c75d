#include "capture/image/blank.h"

#include <string.h>

/* A canvas at a fractional position blends into the backdrop over this many pixels. */
constexpr int EDGE = 2;

/* The colour that the probe puts behind the page. It puts another behind each canvas, so that a flat shape on a
 * transparent canvas has an edge too. */
static const unsigned char backdrop[] = {1, 254, 3};

bool image_is_one_colour(const struct image *image)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    return memcmp(image->data, image->data + image->format, (count - 1) * image->format) == 0;
}

static bool near_backdrop(const struct image *image, int x, int y)
{
    for (int near_y = y - EDGE; near_y <= y + EDGE; near_y++)
        for (int near_x = x - EDGE; near_x <= x + EDGE; near_x++)
            if (near_x < 0 || near_y < 0 || near_x >= image->width || near_y >= image->height ||
                memcmp(image_at(image, near_x, near_y), backdrop, sizeof backdrop) == 0)
                return true;
    return false;
}

bool canvases_are_blank(const struct image *isolated)
{
    for (int y = 1; y < isolated->height; y++) {
        for (int x = 1; x < isolated->width; x++) {
            const unsigned char *pixel = image_at(isolated, x, y);
            bool is_edge = memcmp(pixel, image_at(isolated, x - 1, y), PIXEL_RGB) != 0 ||
                           memcmp(pixel, image_at(isolated, x, y - 1), PIXEL_RGB) != 0;
            if (is_edge && !near_backdrop(isolated, x, y))
                return false;
        }
    }
    return true;
}
