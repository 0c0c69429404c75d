#include "artifact/terminal.h"

#include <math.h>
#include <string.h>

#include "artifact/outline.h"
#include "base/buffer.h"
#include "base/text.h"
#include "model/work_count.h"

constexpr int MAX_UNGATED_ROWS = 12;
constexpr int MAX_LEFT_OUT_NAMES = 8;
constexpr int MAX_DIFF_LINES = 6;

struct screen {
    struct arena *arena;
    struct buffer out;
    bool colour;
};

static const char dim[] = "2", bold[] = "1";
static const char *const level_colours[] = {[LEVEL_NOT_APPLICABLE] = "2",
                                            [LEVEL_PASS] = "32",
                                            [LEVEL_WARNING] = "33",
                                            [LEVEL_NOT_COMPARED] = "35",
                                            [LEVEL_FAILURE] = "31"};

/* Text in a column of `width`: to the right if that is positive, else to the left. `style` may be null. */
static void put(struct screen *screen, const char *style, int width, const char *text)
{
    text = text_printable(screen->arena, text);
    int continuation_bytes = 0;
    for (const char *c = text; *c; c++)
        continuation_bytes += (*c & 0xc0) == 0x80;
    width += width < 0 ? -continuation_bytes : continuation_bytes;
    if (screen->colour && style)
        buffer_printf(&screen->out, "\033[%sm%*s\033[0m", style, width, text);
    else
        buffer_printf(&screen->out, "%*s", width, text);
}

static void end_line(struct screen *screen)
{
    while (screen->out.length && screen->out.data[screen->out.length - 1] == ' ')
        screen->out.length--;
    buffer_puts(&screen->out, "\n");
}

static void put_item(struct screen *screen, const char *indent, const struct item *item)
{
    string_list lines = text_split(screen->arena, item->message, "\n");
    const char *label = arena_printf(screen->arena, "%s%s: ", indent, item->level ? level_names[item->level] : "note");
    FOR_EACH (line, lines) {
        put(screen, level_colours[item->level], -(int)strlen(label), line == lines.items ? label : "");
        put(screen, nullptr, 0, *line);
        end_line(screen);
    }
}

static const char *budget_text(struct arena *arena, const struct item *item, const char *unit)
{
    struct buffer text = {};
    if (!isnan(item->warning))
        buffer_printf(&text, "warns past %s", metric_format(arena, item->warning, unit));
    if (!isnan(item->failure))
        buffer_join(&text, ", ", arena_printf(arena, "fails past %s", metric_format(arena, item->failure, unit)));
    return buffer_finish(&text, arena);
}

/* The bounds of the budget; or if the samples vary too much, those of the variation. */
static const char *bounds_text(struct arena *arena, const struct chapter *chapter, const struct summary *summary)
{
    const struct item *budget = outline_item(chapter, GATE_BUDGET, summary->name),
                      *spread = outline_item(chapter, GATE_VARIABILITY, summary->name);
    if (budget && spread && spread->level > budget->level)
        return arena_printf(arena, "the variation %s", budget_text(arena, spread, VARIATION_UNIT));
    return budget ? budget_text(arena, budget, summary->info.unit) : "";
}

static void put_row(struct screen *screen, const struct chapter *chapter, const struct summary *summary, int name_width)
{
    struct arena *arena = screen->arena;
    const struct summary *figure = outline_figure(chapter->result, summary);
    const struct change *change = FIND(chapter->result->changes, summary->name);
    const char *unit = summary->info.unit;
    enum level level = outline_metric_level(chapter, summary->name);
    const char *style = level > LEVEL_PASS ? level_colours[level] : bold;
    bool is_exact = outline_is_exact(&chapter->result->series, figure);
    put(screen, nullptr, -name_width, arena_printf(arena, "  %s", summary->name));
    if (change)
        put(screen, dim, 12, arena_printf(arena, "%s →", metric_format(arena, change->old, unit)));
    put(screen, style, 10, metric_format(arena, figure->median, unit));
    if (change) {
        put(screen, level > LEVEL_PASS ? style : nullptr, 0,
            arena_printf(arena, "  %s", outline_change(arena, change)));
        put(screen, dim, 0, is_exact ? "  exact pass" : "");
    } else {
        bool varies = figure->count > 1 && figure->max > figure->min;
        put(screen, dim, 12,
            is_exact ? "exact pass"
            : varies ? metric_format(arena, figure->variation, VARIATION_UNIT)
                     : "");
        put(screen, dim, 0, arena_printf(arena, "   %s", bounds_text(arena, chapter, summary)));
    }
    end_line(screen);
}

static void put_metrics(struct screen *screen, const struct chapter *chapter)
{
    LIST(const struct summary *) rows = {};
    struct buffer counts = {};
    bool counts_are_exact = false;
    int name_width = 24;
    FOR_EACH (summary, chapter->result->series.summary) {
        /* The journey's counts share one line, unless a budget gives them a row. */
        const struct work_count *count = chapter->result->is_command ? nullptr : work_count_find(summary->name);
        const char *phrase = count && text_equal(count->name, summary->name) ? count->noun : nullptr;
        bool gated = outline_is_prominent(chapter, summary->name);
        bool step_count = text_starts_with(summary->name, "steps.") && summary->info.kind == METRIC_COUNT;
        bool never_blocked = metric_is_blocking(summary->name) && !summary->max;
        if (gated || (!phrase && !step_count && !never_blocked && rows.count < MAX_UNGATED_ROWS)) {
            *PUSH(screen->arena, rows) = summary;
            name_width = (int)fmax(name_width, fmin(60, (double)strlen(summary->name) + 3));
        } else if (phrase && summary->median > 0) {
            const char *value = metric_format(screen->arena, summary->median, summary->info.unit);
            int length = (int)strlen(phrase) - (summary->median == 1 && text_ends_with(phrase, "s"));
            counts_are_exact |= outline_is_exact(&chapter->result->series, summary);
            buffer_join(&counts, ", ", arena_printf(screen->arena, "%s %.*s", value, length, phrase));
        }
    }
    FOR_EACH (row, rows)
        put_row(screen, chapter, *row, name_width);
    if (counts.length) {
        put(screen, dim, 0, counts_are_exact ? "  exact pass: " : "  ");
        put(screen, dim, 0, buffer_finish(&counts, screen->arena));
        end_line(screen);
    }
}

static void put_findings(struct screen *screen, const finding_list *findings)
{
    if (findings->count) {
        put(screen, dim, 0, "  what changed:");
        end_line(screen);
    }
    FOR_EACH (finding, *findings) {
        put(screen, nullptr, 0, arena_printf(screen->arena, "    %s", finding->text));
        end_line(screen);
        string_list lines = text_split(screen->arena, finding->is_edit ? text_or(finding->detail, "") : "", "\n");
        size_t shown = 0;
        FOR_EACH (line, lines) {
            if (!strchr("+-", **line) || shown++ >= MAX_DIFF_LINES)
                continue;
            put(screen, level_colours[**line == '+' ? LEVEL_PASS : LEVEL_FAILURE], 0,
                arena_printf(screen->arena, "      %s", text_clean(screen->arena, *line, 110)));
            end_line(screen);
        }
    }
}

static void put_causes(struct screen *screen, const struct chapter *chapter, const struct explanation *explanation)
{
    static const char label[] = "  cause: ";
    FOR_EACH (line, explanation->lead) {
        put(screen, level_colours[chapter->level], -(int)strlen(label), line == explanation->lead.items ? label : "");
        put(screen, bold, 0, *line);
        end_line(screen);
    }
    if (explanation->rest.count) {
        put(screen, dim, (int)strlen(label), "");
        put(screen, dim, 0, arena_printf(screen->arena, "and %zu more in report.html", explanation->rest.count));
        end_line(screen);
    }
}

static void put_chapter(struct screen *screen, const struct chapter *chapter)
{
    const struct series *series = &chapter->result->series;
    put(screen, level_colours[chapter->level], 0, level_names[chapter->level]);
    put(screen, bold, 0, arena_printf(screen->arena, "  %s", chapter->result->id));
    if (series->summary.count) {
        const char *remark = series->samples.count && series->samples.items[0].animated ? ", animates for ever" : "";
        if (chapter->result->pairing == PAIRING_IDENTICAL)
            remark = ", identical-inputs";
        if (series->open_page_times.count)
            remark = ", and open pages";
        bool is_pass = series->samples.count && series->samples.items[0].exact;
        put(screen, dim, 0,
            is_pass ? arena_printf(screen->arena, "  (exact pass%s)", remark)
                    : arena_printf(screen->arena, "  (median of %d%s)", series_timed(series), remark));
    }
    end_line(screen);
    struct explanation explanation = outline_explanation(screen->arena, chapter);
    bool has_cause = chapter->result->causes.count && explanation.lead.count;
    if (has_cause)
        put_causes(screen, chapter, &explanation);
    put_metrics(screen, chapter);
    FOR_EACH (item, chapter->items)
        if ((*item)->level != LEVEL_PASS)
            put_item(screen, "  ", *item);
    if (!has_cause)
        put_findings(screen, &chapter->result->findings);
    end_line(screen);
}

const char *terminal_view(struct arena *arena, const struct report *report, bool colour)
{
    struct screen screen = {arena_new(), .colour = colour};
    struct outline outline = outline_of(screen.arena, report);
    FOR_EACH (chapter, outline.chapters)
        put_chapter(&screen, chapter);
    FOR_EACH (item, outline.general)
        if ((*item)->level != LEVEL_PASS)
            put_item(&screen, "", *item);
    string_list left_out = report->left_out;
    if (left_out.count) {
        left_out.count = left_out.count < MAX_LEFT_OUT_NAMES ? left_out.count : MAX_LEFT_OUT_NAMES;
        put(&screen, dim, 0,
            arena_printf(screen.arena, "left out: %s%s", text_join(screen.arena, &left_out, ", "),
                         left_out.count < report->left_out.count ? ", …" : ""));
        end_line(&screen);
    }
    put(&screen, arena_printf(screen.arena, "1;%s", level_colours[report->level]), 0, level_names[report->level]);
    put(&screen, nullptr, 0, arena_printf(screen.arena, ": %s", outline_tally(screen.arena, report, &outline)));
    if (report->environment.browser)
        put(&screen, dim, 0, arena_printf(screen.arena, " (%s)", outline_browser(screen.arena, &report->environment)));
    end_line(&screen);
    arena_free(screen.arena);
    return buffer_finish(&screen.out, arena);
}
