#include "ci/summary.h"

#include "artifact/markdown_text.h"
#include "base/buffer.h"

const char *markdown_checklist(struct arena *arena, const struct checklist *checklist)
{
    static const enum level levels[] = {
        [STATUS_SKIPPED] = LEVEL_NOT_APPLICABLE, [STATUS_PASSED] = LEVEL_PASS, [STATUS_FAILED] = LEVEL_FAILURE};
    struct buffer out = {};
    buffer_printf(&out, "## %s %s: %s\n\n| | check | detail |\n|---|---|---|\n",
                  markdown_marks[levels[checklist->status]], checklist->format, check_status_names[checklist->status]);
    for (int status = STATUS_FAILED; status >= 0; status--)
        FOR_EACH (check, checklist->checks)
            if ((int)check->status == status && out.length < MARKDOWN_LIMIT)
                buffer_printf(&out, "| %s %s | %s | %s |\n", markdown_marks[levels[status]], check_status_names[status],
                              markdown_cell(arena, check->name), markdown_cell(arena, check->detail));
    if (out.length >= MARKDOWN_LIMIT)
        buffer_puts(&out, "\n**This summary is cut short.**\n");
    return buffer_finish(&out, arena);
}
