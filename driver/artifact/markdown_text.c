#include "artifact/markdown_text.h"

#include <string.h>

#include "base/text.h"

constexpr int MAX_SPAN_BYTES = 600;

const char *const markdown_marks[] = {[LEVEL_NOT_APPLICABLE] = "➖",
                                      [LEVEL_PASS] = "✅",
                                      [LEVEL_WARNING] = "⚠️",
                                      [LEVEL_NOT_COMPARED] = "❔",
                                      [LEVEL_FAILURE] = "❌"};

const char *markdown_span(struct arena *arena, const char *text)
{
    text = text_printable(arena, text_clean(arena, text, MAX_SPAN_BYTES));
    const char *fence = "`";
    while (strstr(text, fence))
        fence = arena_printf(arena, "%s`", fence);
    const char *padding = fence[1] || !*text ? " " : "";
    return arena_printf(arena, "%s%s%s%s%s", fence, padding, text, padding, fence);
}

const char *markdown_cell(struct arena *arena, const char *text)
{
    return markdown_span(arena, text_replace(arena, text, "|", "¦"));
}
