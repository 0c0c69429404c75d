/* The files that show a report. Whatever came from a page or a user stays text in each of them. */
#pragma once

#include "base/file.h"
#include "model/ledger.h"
#include "model/report.h"

/* summary.md, for a pull request: short enough for a comment, however large the report. */
const char *markdown_view(struct arena *arena, const struct report *report);
/* The same for the checks of an evidence or release gate. */
const char *markdown_ledger(struct arena *arena, const struct ledger *ledger);
const char *junit_view(struct arena *arena, const struct report *report);
/* samples.csv: a row for each metric of each sample. */
const char *csv_view(struct arena *arena, const struct report *report);
/* report.html. `json` is the report as serial_report gives it, and `folder` holds its images. */
text_parts html_view(struct arena *arena, const struct report *report, const text_parts *json, const char *folder);
