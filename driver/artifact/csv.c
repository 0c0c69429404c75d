#include <string.h>

#include "artifact/outline.h"
#include "artifact/views.h"
#include "base/buffer.h"
#include "base/text.h"

/* A leading apostrophe keeps a spreadsheet from running the text as a formula. */
static const char *quoted(struct arena *arena, const char *text)
{
    text = text_printable(arena, text);
    bool is_formula = *text && strchr("=+-@ ", *text);
    if (!is_formula && !strpbrk(text, "\",;"))
        return text;
    return arena_printf(arena, "\"%s%s\"", is_formula ? "'" : "", text_replace(arena, text, "\"", "\"\""));
}

struct column {
    const char *name; /* quoted */
    bool is_from_pass;
};

/* The rows of one series. */
struct sheet {
    struct arena *arena;
    struct buffer *out;
    const struct series *series;
    const char *start; /* the scenario and the side */
    struct table columns;
};

static const struct column *column_of(struct sheet *sheet, const char *metric)
{
    struct column *column = table_get(&sheet->columns, metric);
    if (!column) {
        const struct summary *summary = FIND(sheet->series->summary, metric);
        column = NEW(sheet->arena, struct column);
        *column = (struct column){quoted(sheet->arena, metric), summary && outline_is_exact(sheet->series, summary)};
        table_set(sheet->arena, &sheet->columns, metric, column);
    }
    return column;
}

static void add_row(struct sheet *sheet, const char *start, bool is_counted, const struct column *column, double value)
{
    buffer_puts(sheet->out, start);
    buffer_puts(sheet->out, is_counted ? "true," : "false,");
    buffer_puts(sheet->out, column->name);
    buffer_puts(sheet->out, ",");
    buffer_add_number(sheet->out, value);
    buffer_puts(sheet->out, "\r\n");
}

/* A value is counted if the metric's summary rests on it. */
static void add_sample(struct sheet *sheet, const struct sample *sample, ptrdiff_t index)
{
    const char *start = arena_printf(sheet->arena, "%s,%s%td,", sheet->start, sample->exact ? "exact-" : "", index + 1);
    FOR_EACH (metric, sample->metrics) {
        const struct column *column = column_of(sheet, metric->name);
        add_row(sheet, start, sample_counts(sample) && column->is_from_pass == sample->exact, column, metric->value);
    }
}

static void add_series(struct buffer *out, const char *id, const char *side, const struct series *series)
{
    struct arena *scratch = arena_new();
    struct sheet sheet = {scratch, out, series, arena_printf(scratch, "%s,%s", quoted(scratch, id), side)};
    FOR_EACH (pass, series->passes)
        add_sample(&sheet, pass, pass - series->passes.items);
    FOR_EACH (sample, series->samples)
        if (!sample->exact || !series->passes.count)
            add_sample(&sheet, sample, sample - series->samples.items);
    FOR_EACH (times, series->open_page_times)
        FOR_EACH (value, times->values)
            add_row(&sheet, arena_printf(scratch, "%s,open-%td,", sheet.start, value - times->values.items + 1), true,
                    column_of(&sheet, times->name), *value);
    arena_free(scratch);
}

const char *csv_view(struct arena *arena, const struct report *report)
{
    struct buffer out = {};
    buffer_puts(&out, "scenario,side,sample,counted,metric,value\r\n");
    FOR_EACH (result, report->results) {
        if (result->baseline)
            add_series(&out, result->id, "old", result->baseline);
        add_series(&out, result->id, "new", &result->series);
    }
    return buffer_finish(&out, arena);
}
