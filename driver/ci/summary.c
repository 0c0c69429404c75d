#include "ci/summary.h"

#include "base/buffer.h"
#include "artifact/markdown_text.h"

const char *markdown_ledger(struct arena *arena, const struct ledger *ledger)
{
    static const enum level levels[] = {
        [STANDING_SKIPPED] = LEVEL_NOT_APPLICABLE, [STANDING_PASSED] = LEVEL_PASS, [STANDING_FAILED] = LEVEL_FAILURE};
    struct buffer out = {};
    buffer_printf(&out, "## %s %s: %s\n\n| | check | detail |\n|---|---|---|\n",
                  markdown_marks[levels[ledger->standing]], ledger->format, standing_names[ledger->standing]);
    for (int standing = STANDING_FAILED; standing >= 0; standing--)
        FOR_EACH (check, ledger->checks)
            if ((int)check->standing == standing && out.length < MARKDOWN_LIMIT)
                buffer_printf(&out, "| %s %s | %s | %s |\n", markdown_marks[levels[standing]], standing_names[standing],
                              markdown_cell(arena, check->name), markdown_cell(arena, check->detail));
    if (out.length >= MARKDOWN_LIMIT)
        buffer_puts(&out, "\n**This summary is cut short.**\n");
    return buffer_finish(&out, arena);
}
