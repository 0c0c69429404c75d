/* A command in a gate's plan: a line for the shell, or a program and its arguments. */
#pragma once

#include "base/list.h"
#include "base/shape.h"

struct command_line {
    const char *shell;
    string_list words; /* set either way, once it is read */
};

extern const struct shape command_line_shape;
