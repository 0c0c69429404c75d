#include "model/box_shape.h"

static const struct field box_fields[] = {
    {FIELD("x", INT, box, x), .min = -1e6, .max = 1e6},
    {FIELD("y", INT, box, y), .min = -1e6, .max = 1e6},
    {FIELD("width", INT, box, width), .max = 1e6},
    {FIELD("height", INT, box, height), .max = 1e6},
};
const struct shape box_shape = {SHAPE("box", box, box_fields)};
