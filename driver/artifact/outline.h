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

/* Why a scenario fails or warns. Both lists are empty if it does neither. */
struct explanation {
    string_list lead; /* at most five lines, counting one that points to the rest */
    string_list rest;
};

struct outline outline_of(struct arena *arena, const struct report *report);
/* The chapter's item from that gate for that metric, or null. */
const struct item *outline_item(const struct chapter *chapter, enum gate gate, const char *metric);
/* The causes lead. If there are none, the files, shaders and WebGL facts that changed do. */
struct explanation outline_explanation(struct arena *arena, const struct chapter *chapter);
/* The worst level of the chapter's items for that metric. */
enum level outline_metric_level(const struct chapter *chapter, const char *metric);
/* Whether the metric is a headline timing, has a budget, or is among the reasons for the chapter's level. */
bool outline_is_prominent(const struct chapter *chapter, const char *metric);
/* The figure to show beside the change's old one: taken in the same way, if the two builds have one such. */
const struct summary *outline_figure(const struct result *result, const struct summary *summary);
/* Whether the figure comes from an exact pass. */
bool outline_is_exact(const struct series *series, const struct summary *figure);
/* Such as "+7.9%; pair by pair +8.1% (+5.9% to +10.2%), slower". */
const char *outline_change(struct arena *arena, const struct change *change);
/* Such as "2 scenarios failed, 1 warned, 6 passed". */
const char *outline_tally(struct arena *arena, const struct report *report, const struct outline *outline);
/* Such as "HeadlessChrome 156.0.1 on SwiftShader". */
const char *outline_browser(struct arena *arena, const struct environment *environment);
