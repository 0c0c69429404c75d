#include "unit.h"

#include <png.h>
#include <string.h>

#include "capture/image/diff.h"

static void write_bytes(png_structp png, unsigned char *data, size_t length)
{
    buffer_add(png_get_io_ptr(png), data, length);
}

/* Any kind of PNG, of random pixels, in image chunks of a random size. */
static struct bytes random_png(struct arena *arena, struct random *random, int width, int height)
{
    static const int kinds[][2] = {
        {PNG_COLOR_TYPE_GRAY, 1},       {PNG_COLOR_TYPE_GRAY, 4},        {PNG_COLOR_TYPE_GRAY, 8},
        {PNG_COLOR_TYPE_GRAY, 16},      {PNG_COLOR_TYPE_PALETTE, 2},     {PNG_COLOR_TYPE_PALETTE, 8},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 8}, {PNG_COLOR_TYPE_GRAY_ALPHA, 16}, {PNG_COLOR_TYPE_RGB, 8},
        {PNG_COLOR_TYPE_RGB, 16},       {PNG_COLOR_TYPE_RGBA, 8},        {PNG_COLOR_TYPE_RGBA, 16}};
    const int *kind = kinds[random_below(random, COUNT_OF(kinds))];
    size_t row_bytes = (size_t)width * 8, size = row_bytes * (size_t)height + 1024;
    unsigned char *noise = arena_alloc(arena, size), **rows = NEW_ARRAY(arena, unsigned char *, (size_t)height);
    for (size_t i = 0; i < size; i++)
        noise[i] = (unsigned char)(random_below(random, 3) ? i / 7 : random_next(random));
    for (int y = 0; y < height; y++)
        rows[y] = noise + (size_t)y * row_bytes;
    struct buffer file = {};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, write_bytes, nullptr);
    png_set_compression_buffer_size(png, 6 + random_below(random, random_below(random, 2) ? 10 : 100000));
    png_set_compression_level(png, (int)random_below(random, 7));
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, kind[1], kind[0], (int)random_below(random, 2), 0,
                 0);
    if (kind[0] == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_colorp)noise, 1 << kind[1]);
        png_set_tRNS(png, info, noise + 800, 2, nullptr);
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, 0, nullptr);
    png_destroy_write_struct(&png, &info);
    size_t length = file.length;
    return (struct bytes){(unsigned char *)buffer_finish(&file, arena), length};
}

static void read_bytes(png_structp png, unsigned char *out, size_t length)
{
    unsigned char **at = png_get_io_ptr(png);
    memcpy(out, *at, length);
    *at += length;
}

static void assert_decodes_as_plain_libpng_does(struct bytes file, const struct image *image)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file.data, read_bytes);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_EXPAND_16 | PNG_TRANSFORM_GRAY_TO_RGB, nullptr);
    size_t channels = png_get_channels(png, info), wrong = 0;
    for (int y = 0; y < image->height; y++) {
        const unsigned char *sample = png_get_rows(png, info)[y];
        for (int x = 0; x < image->width; x++)
            for (size_t i = 0; i < channels; i++, sample += 2)
                wrong += image_colour(image, x, y).channels[i] != (sample[0] << 8 | sample[1]);
    }
    png_destroy_read_struct(&png, &info, nullptr);
    assert_int_equal(wrong, 0);
}

TEST(every_kind_of_png_decodes)
{
    struct error error;
    for (int i = 0; i < 150; i++) {
        size_t most = i % 5 ? 20 : 250;
        int width = 1 + (int)random_below(random, most), height = 1 + (int)random_below(random, most);
        struct bytes file = random_png(arena, random, width, height);
        struct image image;
        assert_true(image_decode(arena, "t.png", file, &image, &error));
        assert_true(image.width == width && image.height == height);
        assert_decodes_as_plain_libpng_does(file, &image);
    }
}

TEST(a_cut_or_damaged_png_is_refused_or_unharmed)
{
    struct error error;
    struct image whole, image;
    for (int i = 0; i < 400; i++) {
        struct bytes file = random_png(arena, random, 9, 7);
        assert_true(image_decode(arena, "t.png", file, &whole, &error));
        assert_false(
            image_decode(arena, "t.png", (struct bytes){file.data, random_below(random, file.length)}, &image, &error));
        file.data[random_below(random, file.length)] ^= 1 << random_below(random, 8);
        if (image_decode(arena, "t.png", file, &image, &error))
            assert_string_equal(image_hash(arena, &image), image_hash(arena, &whole));
    }
}

static struct image flat_image(struct arena *arena, int width, int height)
{
    size_t size = (size_t)width * (size_t)height * PIXEL_RGB;
    return (struct image){width, height, PIXEL_RGB, memset(arena_alloc(arena, size), 100, size)};
}

static bool holds(const struct box *box, int x, int y)
{
    return x >= box->x && y >= box->y && x < box->x + box->width && y < box->y + box->height;
}

TEST(a_diff_finds_exactly_the_changed_pixels)
{
    struct error error;
    for (int i = 0; i < 200; i++) {
        int width = 20 + (int)random_below(random, 80), height = 20 + (int)random_below(random, 40), expected = 0,
            largest = 0;
        struct image old = flat_image(arena, width, height), new = flat_image(arena, width, height), drawn;
        struct box mask = {(int)random_below(random, 30) - 5, 4, 10, 9};
        for (int count = 0; count < 15; count++)
            new.data[random_below(random, (size_t)width * (size_t)height * 3)] =
                (unsigned char)(100 + random_below(random, 9));
        struct diff diff = diff_images(arena, &old, &new, &(struct diff_rules){2, false, {&mask, 1}});
        assert_true(image_decode(arena, "diff.png", diff_draw(arena, &diff, &new), &drawn, &error));
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                const unsigned char *pixel = image_at(&new, x, y);
                int delta = 0, boxes = 0;
                for (int channel = 0; channel < 3 && !holds(&mask, x, y); channel++)
                    delta = pixel[channel] - 100 > delta ? pixel[channel] - 100 : delta;
                FOR_EACH (region, diff.regions)
                    boxes += holds(region, x, y);
                assert_true((delta > 2) == (image_at(&drawn, x, y)[1] == 0) && (delta <= 2 || boxes));
                expected += delta > 2;
                largest = delta > 2 && delta > largest ? delta : largest;
            }
        }
        assert_true(diff.different == expected && diff.max_delta == largest);
    }
}

TEST(antialiasing_is_passed_over_but_a_lost_line_is_not)
{
    struct image old = flat_image(arena, 12, 12), new = flat_image(arena, 12, 12);
    for (int y = 0; y < 12; y++) {
        for (int i = 0; i < 2; i++) {
            unsigned char *row = (unsigned char *)image_at(i ? &new : &old, 0, y);
            memset(row, 0, 12);
            memset(row + 12, 30 + 20 * i + y, 3);
        }
    }
    struct diff_rules rules = {.ignore_antialiasing = true};
    assert_true(diff_images(arena, &old, &new, &(struct diff_rules){}).different == 12);
    assert_true(diff_images(arena, &old, &new, &rules).different == 0);
    for (int y = 0; y < 12; y++)
        memset((unsigned char *)image_at(&old, 9, y), 255, 3);
    assert_true(diff_images(arena, &old, &new, &rules).different == 12);
}
