#include "capture/image/blank.h"

#include <string.h>

/* A canvas at a fractional position blends into the backdrop over this many pixels. */
constexpr int EDGE = 2;

/* The colour that the probe puts behind the page. It puts another behind each canvas, so that a flat shape on a
 * transparent canvas has an edge too. */
static const unsigned char backdrop[] = {1, 254, 3}, canvas_backdrop[] = {253, 2, 251};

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

bool images_are_equal(const struct image *a, const struct image *b)
{
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           memcmp(a->data, b->data, (size_t)a->width * (size_t)a->height * a->format) == 0;
}

static bool is_in(const struct image *alone, const struct image *whole, int x, int y)
{
    const unsigned char *pixel = image_at(alone, x, y);
    return !whole || memcmp(pixel, canvas_backdrop, PIXEL_RGB) == 0 ||
           memcmp(pixel, image_at(whole, x, y), PIXEL_RGB) == 0;
}

/* With `whole`, only an edge that is there too. */
static bool has_edge(const struct image *alone, const struct image *whole)
{
    for (int y = 1; y < alone->height; y++) {
        for (int x = 1; x < alone->width; x++) {
            const unsigned char *pixel = image_at(alone, x, y);
            bool is_edge =
                (memcmp(pixel, image_at(alone, x - 1, y), PIXEL_RGB) != 0 && is_in(alone, whole, x - 1, y)) ||
                (memcmp(pixel, image_at(alone, x, y - 1), PIXEL_RGB) != 0 && is_in(alone, whole, x, y - 1));
            if (is_edge && is_in(alone, whole, x, y) && !near_backdrop(alone, x, y))
                return true;
        }
    }
    return false;
}

bool canvas_is_blank(const struct image *alone)
{
    return !has_edge(alone, nullptr);
}

bool canvas_shows_in(const struct image *alone, const struct image *whole)
{
    return alone->width == whole->width && alone->height == whole->height && has_edge(alone, whole);
}
