/* Budget files. */
#pragma once

#include "base/shape.h"
#include "model/budgets.h"

extern const struct shape budgets_shape;

/* With a null path, the defaults that apply when there is no file. */
[[nodiscard]] struct budgets *budgets_open(struct arena *arena, const char *path, struct error *error);
