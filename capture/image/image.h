/* Decoded images. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

constexpr int IMAGE_MAX_SIDE = 32768;
constexpr int IMAGE_MAX_PIXELS = 1 << 27;
constexpr int IMAGE_FILE_LIMIT = 512 * MEGABYTE;

/* Each is its size in bytes. Images stay close to the form of their file, so that equal rows can be compared in bulk.
 */
enum pixel_format : int { PIXEL_RGB = 3, PIXEL_RGBA = 4, PIXEL_RGBA16 = 8 };

struct image {
    int width, height;
    enum pixel_format format;
    unsigned char *data;
};

/* Red, green, blue and alpha, from 0 to 65535. */
struct colour {
    uint16_t channels[4];
};

/* One level of eight bits, in the units of a colour. */
constexpr int COLOUR_LEVEL = 257;

/* Takes any valid PNG. `name` is for messages. */
[[nodiscard]] bool image_decode(struct arena *arena, const char *name, struct bytes file, struct image *image,
                                struct error *error);
/* Reads and decodes two files at once. */
[[nodiscard]] bool image_read_pair(struct arena *arena, const char *const paths[2], struct image images[2],
                                   struct error *error);
/* The same for every encoding of the same 8-bit pixels. */
const char *image_hash(struct arena *arena, const struct image *image);

static inline const unsigned char *image_at(const struct image *image, int x, int y)
{
    return image->data + ((size_t)y * (size_t)image->width + (size_t)x) * image->format;
}

static inline struct colour image_colour(const struct image *image, int x, int y)
{
    const unsigned char *bytes = image_at(image, x, y);
    struct colour colour = {{0, 0, 0, UINT16_MAX}};
    for (size_t i = 0; i < (image->format == PIXEL_RGB ? 3U : 4U); i++)
        colour.channels[i] =
            (uint16_t)(image->format == PIXEL_RGBA16 ? bytes[2 * i] << 8 | bytes[2 * i + 1] : bytes[i] * COLOUR_LEVEL);
    return colour;
}
