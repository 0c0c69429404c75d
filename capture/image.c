#include "capture/image.h"

#include <png.h>
#include <string.h>

#include "base/digest.h"

struct decoding {
    struct bytes rest;
    const char *name;
    struct error *error;
};

static void on_error(png_structp png, const char *message)
{
    struct decoding *decoding = png_get_error_ptr(png);
    error_set(decoding->error, ERROR_INPUT, "cannot read %s as a PNG: %s", decoding->name, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message)
{
}

static void read_bytes(png_structp png, unsigned char *out, size_t length)
{
    struct decoding *decoding = png_get_io_ptr(png);
    if (length > decoding->rest.length)
        png_error(png, "the file is truncated");
    memcpy(out, decoding->rest.data, length);
    decoding->rest = (struct bytes){decoding->rest.data + length, decoding->rest.length - length};
}

static void read_pixels(struct arena *arena, png_structp png, png_infop info, struct image *image)
{
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE || width * height > IMAGE_MAX_PIXELS)
        png_error(png, "it is larger than the limit of 32,768 pixels a side and 134 million in all");
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    *image = (struct image){(int)width, (int)height, NEW_ARRAY(arena, uint32_t, width * height)};
    for (int passes = png_set_interlace_handling(png); passes; passes--)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (unsigned char *)(image->pixels + y * width), NULL);
    png_read_end(png, NULL);
}

static bool read_guarded(struct arena *arena, png_structp png, png_infop info, struct image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_pixels(arena, png, info, image);
    return true;
}

bool image_decode(struct arena *arena, const char *name, struct bytes file, struct image *image, struct error *error)
{
    struct decoding decoding = {file, name, error};
    png_structp png = or_out_of_memory(png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoding, on_error, on_warning));
    png_infop info = or_out_of_memory(png_create_info_struct(png));
    png_set_read_fn(png, &decoding, read_bytes);
    bool ok = read_guarded(arena, png, info, image);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

const char *image_hash(struct arena *arena, const struct image *image)
{
    return digest_with_header(arena, arena_printf(arena, "%dx%d\n", image->width, image->height), image->pixels,
                              (size_t)image->width * (size_t)image->height * sizeof(uint32_t));
}

uint32_t image_pixel(uint8_t red, uint8_t green, uint8_t blue)
{
    uint32_t pixel;
    memcpy(&pixel, (uint8_t[]){red, green, blue, 0xff}, sizeof pixel);
    return pixel;
}
