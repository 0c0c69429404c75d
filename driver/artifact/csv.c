#include <string.h>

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

static void add_series(struct buffer *out, const char *id, const char *side, const struct series *series)
{
    struct arena *scratch = arena_new();
    struct table names = {};
    FOR_EACH (sample, series->samples) {
        const char *start = arena_printf(scratch, "%s,%s,%td,%s,", quoted(scratch, id), side,
                                         sample - series->samples.items + 1, sample_counts(sample) ? "true" : "false");
        FOR_EACH (metric, sample->metrics) {
            if (!table_get(&names, metric->name))
                table_set(scratch, &names, metric->name, quoted(scratch, metric->name));
            buffer_puts(out, start);
            buffer_puts(out, table_get(&names, metric->name));
            buffer_puts(out, ",");
            buffer_add_number(out, metric->value);
            buffer_puts(out, "\r\n");
        }
    }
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
