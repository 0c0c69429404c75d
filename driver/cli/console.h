/* What the commands print: results to stdout, progress and errors to stderr, colour only on a terminal. */
#pragma once

#include <stdio.h>

#include "ci/gate_file.h"
#include "cli/options.h"

/* Prints the error and gives its exit code. */
enum exit_code console_error(const struct error *error);
/* One line on stdout, made safe for a terminal. */
[[gnu::format(printf, 1, 2)]] void console_say(const char *format, ...);
/* On a terminal the next line replaces it, unless `activity` ends in a newline. */
void console_progress(const char *scenario_id, const char *activity);
/* Prints the report's summary and where its artifact is, and gives the exit code of its level. */
enum exit_code console_report(const struct report *report, const char *folder);
/* Judges and writes a job whose plan has ended, well or with `trouble`, and prints the outcome. */
enum exit_code console_finish_job(struct job *job, bool planned, const struct error *trouble);
/* Prints a gate's checks, and gives its exit code. With `strict`, a gate that was skipped fails. */
enum exit_code console_checklist(const struct checklist *checklist, FILE *stream, bool strict);
/* Claims a gate's file in the output folder, and gives its path. */
[[nodiscard]] const char *console_begin_gate(const struct options *options, const char *name, struct error *error);
/* Writes a gate's report, and prints its checks. */
enum exit_code console_finish_gate(const struct options *options, const struct gate_file *file);
