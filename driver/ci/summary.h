/* A gate's checks as Markdown. */
#pragma once

#include "ci/checklist.h"

const char *markdown_ledger(struct arena *arena, const struct ledger *ledger);
