/* The counts of a page's work. Each exists for the journey and for each named step. */
#pragma once

struct work_count {
    const char *name;
    const char *noun; /* as in "12 draws" */
    /* Growth by less than these is too small to warn of, and to fail. */
    double least_warning, least_failure;
    bool has_per_frame; /* a page that never rests also has NAMEPerFrame */
    const char
        *fault; /* if it is one by itself: what it means that the count has doubled, whatever the pictures show */
};

#define PER_FRAME "PerFrame"

/* Of a metric such as "drawCalls", "steps.pan.drawCalls" or "drawCallsPerFrame". Null for any other. */
const struct work_count *work_count_find(const char *metric);
