/* What the text views share: the verdicts of a report, grouped by scenario. */
#pragma once

#include "model/report.h"

typedef LIST(const struct item *) item_list;

struct chapter {
    const struct result *result;
    enum level level;
    item_list items;
};

struct outline {
    LIST(struct chapter) chapters;
    item_list general; /* the items that concern no scenario of the report */
};

struct outline outline_of(struct arena *arena, const struct report *report);
/* The chapter's item from that gate for that metric, or NULL. */
const struct item *outline_item(const struct chapter *chapter, const char *gate, const char *metric);
/* Such as "2 scenarios, 14 checks passed, 1 warning". */
const char *outline_tally(struct arena *arena, const struct report *report);
/* Such as "HeadlessChrome 156.0.1 on SwiftShader". */
const char *outline_browser(struct arena *arena, const struct environment *environment);
