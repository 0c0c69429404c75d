#include "artifact/outline.h"
#include "artifact/views.h"
#include "base/buffer.h"
#include "base/text.h"

static const char *escaped(struct arena *arena, const char *text)
{
    static const struct pair entities[] = {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}};
    text = text_printable(arena, text_or(text, ""));
    for (size_t i = 0; i < COUNT_OF(entities); i++)
        text = text_replace(arena, text, entities[i].name, entities[i].value);
    return text;
}

static void open_case(struct arena *arena, struct buffer *out, const struct report *report, const char *name, double ms)
{
    buffer_printf(out, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">", escaped(arena, report->corpus.id),
                  escaped(arena, name), ms / 1000);
}

/* Returns whether it failed. What was not compared fails too: CI systems show a skipped test as green. */
static bool add_case(struct buffer *out, const struct report *report, const char *name, double ms,
                     const item_list *items, const string_list *causes)
{
    struct arena *arena = arena_new();
    const struct item *worst = nullptr;
    struct buffer lines = {};
    FOR_EACH (cause, *causes)
        buffer_join(&lines, "\n", arena_printf(arena, "cause: %s", escaped(arena, *cause)));
    FOR_EACH (item, *items) {
        if ((*item)->level != LEVEL_PASS)
            buffer_join(&lines, "\n",
                        arena_printf(arena, "%s: %s", level_names[(*item)->level], escaped(arena, (*item)->message)));
        worst = !worst || (*item)->level > worst->level ? *item : worst;
    }
    const char *text = buffer_finish(&lines, arena);
    bool failed = worst && report_effect(report, worst->level) >= LEVEL_NOT_COMPARED;
    open_case(arena, out, report, name, ms);
    if (failed)
        buffer_printf(out, "<failure type=\"%s\" message=\"%s\">%s</failure>", level_names[worst->level],
                      escaped(arena, worst->message), text);
    else if (*text)
        buffer_printf(out, "<system-out>%s</system-out>", text);
    buffer_puts(out, "</testcase>\n");
    arena_free(arena);
    return failed;
}

const char *junit_view(struct arena *arena, const struct report *report)
{
    struct arena *scratch = arena_new();
    struct outline outline = outline_of(scratch, report);
    struct buffer cases = {};
    size_t failures = add_case(&cases, report, "(the whole run)", 0, &outline.general, &(string_list){});
    FOR_EACH (chapter, outline.chapters)
        failures += add_case(&cases, report, chapter->result->id, chapter->result->duration_ms, &chapter->items,
                             &chapter->result->causes);
    FOR_EACH (id, report->left_out) {
        open_case(scratch, &cases, report, *id, 0);
        buffer_puts(&cases, "<skipped/></testcase>\n");
    }
    const char *text = arena_printf(arena,
                                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                                    "  <testsuite name=\"framegate\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                                    "skipped=\"%zu\">\n%s  </testsuite>\n</testsuites>\n",
                                    1 + report->results.count + report->left_out.count, failures,
                                    report->left_out.count, buffer_finish(&cases, scratch));
    arena_free(scratch);
    return text;
}
