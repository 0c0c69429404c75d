/* The pieces of a Markdown summary. */
#pragma once

#include "model/report.h"

/* Where a summary is cut short: GitHub takes 65,536 characters in a comment. */
constexpr int MARKDOWN_LIMIT = 55000;

/* By level. */
extern const char *const markdown_marks[];
/* Text from a page or a user. Only a code span stops links, mentions and HTML alike. */
const char *markdown_span(struct arena *arena, const char *text);
const char *markdown_cell(struct arena *arena, const char *text);
