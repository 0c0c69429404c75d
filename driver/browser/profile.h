/* The throwaway folder that takes everything that a browser writes. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Makes the folder, which is removed with the arena. Adds the variables that point a browser at it, as NAME=value. */
[[nodiscard]] const char *profile_make(struct arena *arena, string_list *environment, struct error *error);
