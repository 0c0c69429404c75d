/* Decoded images. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

enum { IMAGE_MAX_SIDE = 32768, IMAGE_MAX_PIXELS = 1 << 27, IMAGE_FILE_LIMIT = 512 * MEGABYTE };

struct image {
    int width, height;
    uint32_t *pixels; /* row by row; in memory each is red, green, blue, alpha */
};

/* Takes any valid PNG. `name` is for messages. */
bool image_decode(struct arena *arena, const char *name, struct bytes png, struct image *image, struct error *error);
/* The same for every encoding of the same pixels. */
const char *image_hash(struct arena *arena, const struct image *image);
uint32_t image_pixel(uint8_t red, uint8_t green, uint8_t blue);
