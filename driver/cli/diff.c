#include "capture/image/diff.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "measure/picture_checks.h"

static bool check_output(struct arena *arena, const string_list *paths, struct error *error)
{
    const char *output = paths->count > 2 ? path_real(arena, paths->items[2]) : nullptr;
    for (int i = 0; output && i < 2; i++)
        if (text_equal(output, path_real(arena, paths->items[i])))
            return fail(error, ERROR_INPUT, "the diff image would overwrite %s", paths->items[i]);
    return true;
}

static enum exit_code diff(struct options *options)
{
    struct arena *arena = options->arena;
    const char *const *paths = options->arguments.items;
    struct error error;
    struct image images[2];
    if (!check_output(arena, &options->arguments, &error) || !image_read_pair(arena, paths, images, &error))
        return console_error(&error);
    const struct pixel_rules *rules = &options->pixels;
    struct diff found = diff_images(arena, &images[0], &images[1],
                                    &(struct diff_rules){rules->color_tolerance, rules->ignore_antialiasing});
    if (options->arguments.count > 2) {
        struct bytes png = diff_draw(arena, &found, &images[1]);
        if (!file_write(paths[2], png.data, png.length, &error))
            return console_error(&error);
    }
    struct pixel_check check = {};
    pixels_record(arena, &found, &check);
    bool same = diff_is_within(&found, rules->share_tolerance);
    if (!found.same_size)
        console_say("%dx%d became %dx%d", images[0].width, images[0].height, images[1].width, images[1].height);
    console_say("%s: %s", same ? "same" : "different", pixel_check_describe(arena, &check));
    return same ? EXIT_PASS : EXIT_FAILED;
}

const struct command diff_command = {
    "diff",
    "A.png B.png [OUT.png]",
    "compare two images",
    "Exits 1 if they differ. OUT.png shows B faded, with the different pixels in red.",
    2,
    3,
    "color-tolerance share-tolerance ignore-antialiasing",
    diff,
};
