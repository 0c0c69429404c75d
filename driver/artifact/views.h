/* The files that show a report. Whatever came from a page or a user stays text in each of them. */
#pragma once

#include "base/file.h"
#include "model/report.h"

typedef const char *text_view(struct arena *arena, const struct report *report);

/* To add a view, list it here and write it in a file of its own. summary.md is short enough for a pull request's
 * comment, however large the report, and samples.csv has a row for each metric of each exact pass and sample. */
#define TEXT_VIEWS(VIEW) VIEW("summary.md", markdown_view) VIEW("junit.xml", junit_view) VIEW("samples.csv", csv_view)

#define DECLARE_VIEW(file, make) text_view make;
TEXT_VIEWS(DECLARE_VIEW)

/* report.html. `json` is the report as report_json gives it, and `folder` holds its images. */
text_parts html_view(struct arena *arena, const struct report *report, const text_parts *json, const char *folder);
