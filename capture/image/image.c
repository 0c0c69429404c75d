#include "capture/image/image.h"

#include <png.h>
#include <stdckdint.h>
#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/platform.h"
#include "capture/image/png_stream.h"

static void on_error(png_structp png, const char *message)
{
    error_set(png_get_error_ptr(png), ERROR_INPUT, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message)
{
}

static void read_bytes(png_structp png, unsigned char *out, size_t length)
{
    const char *problem = png_stream_read(png_get_io_ptr(png), out, length);
    if (problem)
        png_error(png, problem);
}

static void read_pixels(struct arena *arena, png_structp png, png_infop info, struct image *image)
{
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1); /* text and colour profiles are not pixels */
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info), pixels = 0;
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE || ckd_mul(&pixels, width, height) ||
        pixels > IMAGE_MAX_PIXELS)
        png_error(png, "it is larger than the limit of 32,768 pixels a side and 134 million in all");
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    if (png_get_bit_depth(png, info) == 16)
        png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_bytes = png_get_rowbytes(png, info);
    *image = (struct image){(int)width, (int)height, (enum pixel_format)(row_bytes / width),
                            platform_alloc_large(arena, size_of_array(height, row_bytes))};
    for (; passes; passes--) {
        for (size_t y = 0; y < height; y++) {
            if (passes == 1 && y + 2 >= height)
                png_stream_expect_end(png_get_io_ptr(png));
            png_read_row(png, image->data + y * row_bytes, nullptr);
        }
    }
    png_read_end(png, nullptr);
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
    png_structp png = or_out_of_memory(png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning));
    png_infop info = or_out_of_memory(png_create_info_struct(png));
    png_set_read_fn(png, png_stream_open(arena, file), read_bytes);
    bool ok = read_guarded(arena, png, info, image);
    png_destroy_read_struct(&png, &info, nullptr);
    return ok || fail(error, ERROR_INPUT, "cannot read %s as a PNG: %s", name, error->message);
}

struct reading {
    struct arena *arena;
    const char *path;
    struct image *image;
    struct error error;
    bool ok;
};

static void read_image(void *subject)
{
    struct reading *reading = subject;
    struct bytes file;
    reading->ok = file_read(reading->arena, reading->path, IMAGE_FILE_LIMIT, &file, &reading->error) &&
                  image_decode(reading->arena, reading->path, file, reading->image, &reading->error);
}

bool image_read_pair(struct arena *arena, const char *const paths[2], struct image images[2], struct error *error)
{
    struct reading first = {arena, paths[0], &images[0]}, second = {arena_child(arena), paths[1], &images[1]};
    parallel_pair(read_image, &first, &second);
    if (!first.ok || !second.ok)
        *error = first.ok ? second.error : first.error;
    return first.ok && second.ok;
}

/* With the format a constant, the compiler does many pixels at once. */
static inline void widen_row(unsigned char *restrict out, const unsigned char *restrict in, size_t width,
                             enum pixel_format format)
{
    for (size_t x = 0; x < width; x++)
        for (size_t i = 0; i < PIXEL_RGBA; i++)
            out[x * PIXEL_RGBA + i] = format == PIXEL_RGBA16 ? in[x * format + 2 * i]
                                      : i < (size_t)format   ? in[x * format + i]
                                                             : 0xff;
}

const char *image_hash(struct arena *arena, const struct image *image)
{
    struct arena *scratch = arena_new();
    struct digest *digest = digest_start(scratch);
    const char *size = arena_printf(scratch, "%dx%d\n", image->width, image->height);
    digest_add(digest, size, strlen(size));
    size_t width = (size_t)image->width;
    unsigned char *row = arena_alloc(scratch, width * PIXEL_RGBA);
    for (int y = 0; y < image->height; y++) {
        if (image->format == PIXEL_RGB)
            widen_row(row, image_at(image, 0, y), width, PIXEL_RGB);
        else
            widen_row(row, image_at(image, 0, y), width, image->format);
        digest_add(digest, row, width * PIXEL_RGBA);
    }
    const char *hash = digest_finish(digest, arena);
    arena_free(scratch);
    return hash;
}
