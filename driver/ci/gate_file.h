/* The report of an evidence or release gate, as a file. */
#pragma once

#include "base/redact.h"
#include "ci/checklist.h"

struct gate_file {
    const char *path;
    const struct shape *shape;
    struct checklist *report;   /* a struct of that shape, which begins with its checklist */
    const secret_list *secrets; /* may be null */
};

/* Removes an earlier report, so that a run which does not finish leaves no verdict. Any other file there is refused. */
[[nodiscard]] bool gate_file_claim(struct arena *arena, const char *path, struct error *error);
/* Scans the report for credentials, writes it and returns its text. One that is found is removed, and fails it. */
[[nodiscard]] const char *gate_file_write(struct arena *arena, const struct gate_file *file, struct error *error);
