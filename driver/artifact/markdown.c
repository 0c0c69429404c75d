#include <math.h>
#include <string.h>

#include "artifact/markdown_text.h"
#include "artifact/outline.h"
#include "artifact/views.h"
#include "base/buffer.h"
#include "base/text.h"

constexpr int REASONS_BYTES = 30000;
constexpr size_t MAX_FOLDED_LINES = 20;

static void add_items(struct arena *arena, struct buffer *out, const item_list *items)
{
    FOR_EACH (item, *items)
        if ((*item)->level != LEVEL_PASS && out->length < REASONS_BYTES)
            buffer_printf(out, "- %s %s\n", markdown_marks[(*item)->level], markdown_span(arena, (*item)->message));
}

static void add_folded(struct arena *arena, struct buffer *out, const string_list *lines)
{
    buffer_printf(out, "\n<details><summary>%zu more on what changed</summary>\n\n", lines->count);
    size_t shown = 0;
    while (shown < lines->count && shown < MAX_FOLDED_LINES && out->length < REASONS_BYTES)
        buffer_printf(out, "- %s\n", markdown_span(arena, lines->items[shown++]));
    if (shown < lines->count)
        buffer_printf(out, "- and %zu more in `report.html`\n", lines->count - shown);
    buffer_puts(out, "\n</details>\n");
}

static void add_reasons(struct arena *arena, struct buffer *out, const struct chapter *chapter)
{
    struct explanation explanation = outline_explanation(arena, chapter);
    buffer_printf(out, "\n**%s**\n\n", markdown_span(arena, chapter->result->id));
    FOR_EACH (line, explanation.lead)
        buffer_printf(out, "- **%s:** %s\n", chapter->result->causes.count ? "Cause" : "Changed",
                      markdown_span(arena, *line));
    add_items(arena, out, &chapter->items);
    if (explanation.rest.count)
        add_folded(arena, out, &explanation.rest);
}

static void add_row(struct arena *arena, struct buffer *out, const struct chapter *chapter,
                    const struct summary *summary, bool compared)
{
    const char *unit = summary->info.unit;
    const struct change *change = FIND(chapter->result->changes, summary->name);
    const struct summary *figure = outline_figure(chapter->result, summary);
    buffer_printf(out, "| %s | %s%s | ", markdown_cell(arena, chapter->result->id), markdown_cell(arena, summary->name),
                  outline_is_exact(&chapter->result->series, figure) ? " (exact pass)" : "");
    if (compared)
        buffer_printf(out, "%s | ", markdown_cell(arena, metric_format(arena, change ? change->old : NAN, unit)));
    buffer_printf(out, "%s | ", markdown_cell(arena, metric_format(arena, figure->median, unit)));
    if (compared)
        buffer_printf(out, "%s | ", change ? outline_change(arena, change) : "");
    enum level level = outline_metric_level(chapter, summary->name);
    buffer_printf(out, "%s |\n", level ? markdown_marks[level] : "");
}

static void add_table(struct arena *arena, struct buffer *out, const struct outline *outline, bool compared)
{
    buffer_puts(out, compared ? "\n| scenario | metric | old | new | change | |\n|---|---|--:|--:|---|---|\n"
                              : "\n| scenario | metric | median | |\n|---|---|--:|---|\n");
    for (int level = LEVEL_FAILURE; level >= 0; level--)
        FOR_EACH (chapter, outline->chapters)
            FOR_EACH (summary, chapter->result->series.summary)
                if ((int)chapter->level == level && out->length < MARKDOWN_LIMIT &&
                    outline_is_prominent(chapter, summary->name))
                    add_row(arena, out, chapter, summary, compared);
}

const char *markdown_view(struct arena *arena, const struct report *report)
{
    struct arena *scratch = arena_new();
    struct outline outline = outline_of(scratch, report);
    struct buffer out = {};
    buffer_printf(&out, "## %s framegate: %s\n\n%s: %s, with %s.\n\n", markdown_marks[report->level],
                  level_names[report->level], markdown_span(scratch, text_or(report->corpus.id, "")),
                  outline_tally(scratch, report, &outline),
                  markdown_span(scratch, outline_browser(scratch, &report->environment)));
    add_items(scratch, &out, &outline.general);
    for (enum level level = LEVEL_FAILURE; level > LEVEL_PASS; level--)
        FOR_EACH (chapter, outline.chapters)
            if (chapter->level == level && out.length < REASONS_BYTES)
                add_reasons(scratch, &out, chapter);
    bool cut = out.length >= REASONS_BYTES;
    add_table(scratch, &out, &outline, report->baseline != nullptr);
    buffer_printf(&out,
                  "\n%s in the artifact's `report.html`. These figures hold for this project on this machine alone "
                  "(`crossSdkComparable: false`).\n",
                  cut || out.length >= MARKDOWN_LIMIT ? "**This summary is cut short.** The rest is"
                                                      : "Images and samples are");
    arena_free(scratch);
    return buffer_finish(&out, arena);
}
