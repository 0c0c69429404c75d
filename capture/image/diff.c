#include "capture/image/diff.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/parallel.h"
#include "base/platform.h"
#include "capture/image/png_stream.h"
#include "capture/image/regions.h"

/* Palette indexes. Those from MARK_FADED on are shades of the new image. */
enum mark : int { MARK_NONE, MARK_DIFFERENT, MARK_TOLERATED, MARK_MASKED, MARK_FADED };
constexpr int FADED_SHADES = 16;
constexpr int RUN_PIXELS = 32;

struct comparison {
    const struct image *old, *new;
    const struct diff_rules *rules;
    struct diff *diff;
    struct regions *regions;
    int first_row, max_delta;
};

static unsigned char *marks_of_row(const struct diff *diff, int y)
{
    return diff->marks.data + (size_t)y * ((size_t)diff->width + 1) + 1;
}

static int delta_between(struct colour a, struct colour b)
{
    int delta = 0;
    for (int i = 0; i < 4; i++)
        delta = MAX(delta, abs(a.channels[i] - b.channels[i]));
    return a.channels[3] || b.channels[3] ? delta : 0; /* the colour of a transparent pixel means nothing */
}

static long brightness(struct colour colour)
{
    return (299L * colour.channels[0] + 587L * colour.channels[1] + 114L * colour.channels[2]) * colour.channels[3];
}

/* Whether at least three of the pixel's neighbours have its colour. */
static bool is_in_flat_area(const struct image *image, int x, int y)
{
    int equal = 0;
    for (int near_y = MAX(y - 1, 0); near_y <= MIN(y + 1, image->height - 1); near_y++)
        for (int near_x = MAX(x - 1, 0); near_x <= MIN(x + 1, image->width - 1); near_x++)
            equal += !delta_between(image_colour(image, x, y), image_colour(image, near_x, near_y));
    return equal > 3;
}

/* Vyšniauskas's detector (2009): such a pixel lies on a slope between a darker and a brighter neighbour, and one of
 * those is part of a flat area in both images. */
static bool smooths_an_edge(const struct image *image, const struct image *other, int x, int y)
{
    struct {
        long brightness;
        int x, y;
    } ends[2] = {{}};
    long own = brightness(image_colour(image, x, y));
    for (int near_y = MAX(y - 1, 0); near_y <= MIN(y + 1, image->height - 1); near_y++) {
        for (int near_x = MAX(x - 1, 0); near_x <= MIN(x + 1, image->width - 1); near_x++) {
            long step = brightness(image_colour(image, near_x, near_y)) - own;
            if (labs(step) > ends[step > 0].brightness)
                ends[step > 0] = (typeof(*ends)){labs(step), near_x, near_y};
        }
    }
    if (!ends[0].brightness || !ends[1].brightness || is_in_flat_area(image, x, y))
        return false;
    for (int i = 0; i < 2; i++)
        if (is_in_flat_area(image, ends[i].x, ends[i].y) && is_in_flat_area(other, ends[i].x, ends[i].y))
            return true;
    return false;
}

static void mark_different(struct comparison *comparison, unsigned char *marks, int x, int y)
{
    marks[x] = MARK_DIFFERENT;
    regions_add(comparison->regions, x, y);
}

/* With the format a constant, reading a colour takes no branches. */
[[gnu::always_inline]] static inline void read_deltas(struct image old, struct image new, int start, int end, int y,
                                                      int deltas[static RUN_PIXELS])
{
    for (int x = start; x < end; x++)
        deltas[x - start] = delta_between(image_colour(&old, x, y), image_colour(&new, x, y));
}

static struct image as_format(const struct image *image, enum pixel_format format)
{
    return (struct image){image->width, image->height, format, image->data};
}

static void compare_run(struct comparison *comparison, unsigned char *marks, int start, int end, int y)
{
    const struct image *old = comparison->old, *new = comparison->new;
    int deltas[RUN_PIXELS];
    if (old->format == PIXEL_RGB && new->format == PIXEL_RGB)
        read_deltas(as_format(old, PIXEL_RGB), as_format(new, PIXEL_RGB), start, end, y, deltas);
    else if (old->format == PIXEL_RGBA && new->format == PIXEL_RGBA)
        read_deltas(as_format(old, PIXEL_RGBA), as_format(new, PIXEL_RGBA), start, end, y, deltas);
    else
        read_deltas(*old, *new, start, end, y, deltas);
    int tolerance = comparison->rules->color_tolerance * COLOUR_LEVEL;
    bool smoothing = comparison->rules->ignore_antialiasing && comparison->diff->same_size;
    for (int x = start; x < end; x++) {
        int delta = marks[x] ? 0 : deltas[x - start];
        if (!delta)
            continue;
        if (delta <= tolerance || (smoothing && (smooths_an_edge(old, new, x, y) || smooths_an_edge(new, old, x, y)))) {
            marks[x] = MARK_TOLERATED;
            continue;
        }
        comparison->max_delta = MAX(comparison->max_delta, delta);
        mark_different(comparison, marks, x, y);
    }
}

static bool same_bytes(const struct comparison *comparison, int start, int end, int y)
{
    const struct image *old = comparison->old, *new = comparison->new;
    return old->format == new->format &&
           memcmp(image_at(old, start, y), image_at(new, start, y), (size_t)(end - start) * old->format) == 0;
}

static void compare_row(struct comparison *comparison, int y)
{
    const struct image *old = comparison->old, *new = comparison->new;
    unsigned char *marks = marks_of_row(comparison->diff, y);
    int shared = y < old->height && y < new->height ? MIN(old->width, new->width) : 0;
    int covered = MAX(y < old->height ? old->width : 0, y < new->height ? new->width : 0);
    for (int x = shared; x < covered; x++)
        mark_different(comparison, marks, x, y);
    if (!shared || same_bytes(comparison, 0, shared, y))
        return;
    for (int start = 0; start < shared; start += RUN_PIXELS)
        if (!same_bytes(comparison, start, MIN(start + RUN_PIXELS, shared), y))
            compare_run(comparison, marks, start, MIN(start + RUN_PIXELS, shared), y);
}

/* Every other row of cells, so that two threads share the changes and never a cell. */
static void compare_bands(void *subject)
{
    struct comparison *shared = subject, comparison = *shared;
    for (int top = comparison.first_row; top < comparison.diff->height; top += 2 * REGION_CELL)
        for (int y = top; y < MIN(top + REGION_CELL, comparison.diff->height); y++)
            compare_row(&comparison, y);
    shared->max_delta = comparison.max_delta;
}

/* Returns how many pixels were masked. */
static double apply_masks(struct diff *diff, const box_list *masks, int width, int height)
{
    size_t masked = 0;
    FOR_EACH (mask, *masks) {
        for (int y = MAX(mask->y, 0); y < MIN(mask->y + mask->height, height); y++) {
            unsigned char *marks = marks_of_row(diff, y);
            for (int x = MAX(mask->x, 0); x < MIN(mask->x + mask->width, width); x++) {
                masked += !marks[x];
                marks[x] = MARK_MASKED;
            }
        }
    }
    return (double)masked;
}

struct diff diff_images(struct arena *arena, const struct image *old, const struct image *new,
                        const struct diff_rules *rules)
{
    struct diff diff = {MAX(old->width, new->width), MAX(old->height, new->height),
                        old->width == new->width && old->height == new->height};
    diff.marks.length = ((size_t)diff.width + 1) * (size_t)diff.height;
    diff.marks.data = platform_alloc_large(arena, diff.marks.length);
    int shared_width = MIN(old->width, new->width), shared_height = MIN(old->height, new->height);
    diff.compared = (double)old->width * old->height + (double)new->width * new->height -
                    (double)shared_width * shared_height -
                    apply_masks(&diff, &rules->masks, shared_width, shared_height);
    struct regions *regions = regions_new(arena, diff.width, diff.height);
    struct comparison even = {old, new, rules, &diff, regions, 0}, odd = {old, new, rules, &diff, regions, REGION_CELL};
    parallel_pair(compare_bands, &even, &odd);
    diff.max_delta = (double)MAX(even.max_delta, odd.max_delta) / COLOUR_LEVEL;
    diff.regions = regions_list(arena, regions, &diff.region_count, &diff.different);
    return diff;
}

bool diff_is_within(const struct diff *diff, double share_tolerance)
{
    return diff->same_size && diff->compared > 0 && diff->different <= diff->compared * share_tolerance;
}

constexpr int COVER_TILE = 8;

static bool tile_differs(const struct diff *diff, int left, int top)
{
    for (int y = top; y < MIN(top + COVER_TILE, diff->height); y++)
        if (memchr(marks_of_row(diff, y) + left, MARK_DIFFERENT, (size_t)MIN(COVER_TILE, diff->width - left)))
            return true;
    return false;
}

void diff_cover(struct arena *arena, const struct diff *diff, box_list *boxes)
{
    for (int top = 0; top < diff->height; top += COVER_TILE) {
        struct box *run = nullptr;
        for (int left = 0; left < diff->width; left += COVER_TILE) {
            if (!tile_differs(diff, left, top))
                run = nullptr;
            else if (run)
                run->width += COVER_TILE;
            else
                *(run = PUSH(arena, *boxes)) =
                    (struct box){left - COVER_TILE, top - COVER_TILE, 3 * COVER_TILE, 3 * COVER_TILE};
        }
    }
}

/* With the pixel's size a constant, the compiler does many pixels at once. */
static inline void fade_row(unsigned char *restrict marks, const unsigned char *restrict green, int width,
                            size_t pixel_size)
{
    for (size_t x = 0; x < (size_t)width; x++) {
        unsigned char faded = MARK_FADED + green[x * pixel_size] / (256 / FADED_SHADES);
        marks[x] = marks[x] ? marks[x] : faded;
    }
}

struct fading {
    struct diff *diff;
    const struct image *image;
    int top, bottom;
};

static void fade_rows(void *subject)
{
    const struct fading *fading = subject;
    const struct image *image = fading->image;
    for (int y = fading->top; y < fading->bottom; y++) {
        unsigned char *marks = marks_of_row(fading->diff, y);
        const unsigned char *row = image_at(image, 0, y);
        if (image->format == PIXEL_RGB)
            fade_row(marks, row + 1, image->width, PIXEL_RGB);
        else if (image->format == PIXEL_RGBA)
            fade_row(marks, row + 1, image->width, PIXEL_RGBA);
        else
            fade_row(marks, row + 2, image->width, PIXEL_RGBA16);
    }
}

struct bytes diff_draw(struct arena *arena, struct diff *diff, const struct image *new)
{
    unsigned char palette[MARK_FADED + FADED_SHADES][3] = {[MARK_NONE] = {255, 255, 255},
                                                           [MARK_DIFFERENT] = {230, 0, 40},
                                                           [MARK_TOLERATED] = {250, 200, 0},
                                                           [MARK_MASKED] = {190, 215, 250}};
    for (int shade = 0; shade < FADED_SHADES; shade++)
        memset(palette[MARK_FADED + shade], 255 - (FADED_SHADES - 1 - shade) * 6, 3);
    parallel_pair(fade_rows, &(struct fading){diff, new, 0, new->height / 2},
                  &(struct fading){diff, new, new->height / 2, new->height});
    return png_encode_indexed(arena, diff->width, diff->height, diff->marks, (struct bytes){*palette, sizeof palette});
}
