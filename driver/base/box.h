/* Rectangles of pixels. */
#pragma once

#include "base/list.h"

struct box {
    int x, y, width, height;
};
typedef LIST(struct box) box_list;
