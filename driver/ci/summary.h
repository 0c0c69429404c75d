/* A gate's checks as Markdown. */
#pragma once

#include "ci/checklist.h"

const char *markdown_checklist(struct arena *arena, const struct checklist *checklist);
