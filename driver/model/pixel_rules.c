#include "model/pixel_rules.h"

static bool check_mask(struct reader *reader, const cJSON *json, void *value)
{
    const struct mask *mask = value;
    if (!mask->selector == !mask->box.count)
        return reader_fail(reader, nullptr, "a mask is either a selector or [x, y, width, height]");
    return mask->selector || (mask->box.items[2] > 0 && mask->box.items[3] > 0) ||
           reader_fail(reader, nullptr, "a mask needs a width and a height above 0");
}

static const struct field mask_fields[] = {
    {FIELD("selector", STRING, mask, selector), "Every element that matches."},
    {FIELD("box", NUMBER, mask, box), "[x, y, width, height] in CSS pixels.", FIELD_LIST, .length = 4, .max = 1e5,
     .sparse = true},
};
static const struct shape mask_shape = {SHAPE("mask", mask, mask_fields), "selector", "box", .check = check_mask};

static const struct field fields[] = {
    {FIELD("colorTolerance", INT, pixel_rules, color_tolerance),
     "A pixel is the same if no channel differs by more than this many levels.", .max = MAX_COLOR_TOLERANCE,
     .sparse = true},
    {FIELD("shareTolerance", NUMBER, pixel_rules, share_tolerance),
     "The share of the compared pixels that may differ: 0.001 is one in a thousand.", .max = MAX_SHARE_TOLERANCE,
     .sparse = true},
    {FIELD("ignoreAntialiasing", BOOL, pixel_rules, ignore_antialiasing),
     "Pass over pixels that only smooth an edge differently.", .sparse = true},
    {FIELD("masks", OBJECT, pixel_rules, masks), "Rectangles and selectors that are not compared.", FIELD_LIST,
     &mask_shape, .sparse = true},
};
const struct shape pixel_rules_shape = {SHAPE("pixelRules", pixel_rules, fields)};
