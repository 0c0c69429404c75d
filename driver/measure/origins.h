/* From a place in a script that the browser ran to the user's function, file and line, through the build's source maps.
 * A URL may be whole, or a path on the site. `name` is the browser's for the function, and serves where no better is
 * known. The first use of a script reads it and its map, so none of this belongs in a timed window. */
#pragma once

#include "measure/sample_log.h"
#include "network/site.h"

/* The strings of these origins are the site's or `name`, and are not redacted: see origin_keep. */

/* Of a call, as in a stack. The line and the column count from 1. */
struct origin origin_at_line(struct site *site, const char *name, const char *url, int line, int column);
/* The same, of the place where a function begins, as in a CPU profile. */
struct origin origin_of_function(struct site *site, const char *name, const char *url, int line, int column);
/* Of a block and of its function, by where they begin in UTF-16 units, as in coverage. */
struct origin origin_at_offset(struct site *site, const char *name, const char *url, int function_offset, int offset);

/* A copy that may be stored: in the sample's arena, redacted and cut. */
struct origin origin_keep(const struct sample_log *log, struct origin origin);

/* Turns frames such as "at Xe (http://localhost/index-4f2a.js:1:900)" into such as "nearestStop (src/stops.js:12)", fit
 * to be stored. The probe's frames, and lines that are no frames, are left out. */
string_list origins_of_stack(struct site *site, const struct sample_log *log, const string_list *stack);
