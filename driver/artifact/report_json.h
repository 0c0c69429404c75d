/* A report as JSON text, scanned for credentials on the way. Scenarios are turned into text one by one, on two
 * threads: as one tree, a large report would take a gigabyte. */
#pragma once

#include "base/file.h"
#include "base/redact.h"
#include "model/report.h"

/* `hits` holds where credentials were found in other files. If there are any, here or there, the report itself is
 * changed to a failed one without them, so that no view can show them. The text has no "<", and so can stand in HTML.
 */
[[nodiscard]] bool report_json(struct arena *arena, struct report *report, const secret_list *secrets, string_list hits,
                               text_parts *text, struct error *error);
