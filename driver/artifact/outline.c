#include "artifact/outline.h"

#include <math.h>

#include "base/buffer.h"
#include "base/text.h"

struct outline outline_of(struct arena *arena, const struct report *report)
{
    struct outline outline = {};
    struct table by_id = {};
    FOR_EACH (result, report->results)
        PUSH(arena, outline.chapters)->result = result;
    FOR_EACH (chapter, outline.chapters)
        table_set(arena, &by_id, chapter->result->id, chapter);
    FOR_EACH (item, report->items) {
        struct chapter *chapter = item->scenario_id ? table_get(&by_id, item->scenario_id) : nullptr;
        *PUSH(arena, *(chapter ? &chapter->items : &outline.general)) = item;
        if (chapter && report_effect(report, item->level) > chapter->level)
            chapter->level = report_effect(report, item->level);
    }
    return outline;
}

const struct item *outline_item(const struct chapter *chapter, enum gate gate, const char *metric)
{
    FOR_EACH (item, chapter->items)
        if ((*item)->gate == gate && text_equal((*item)->metric, metric))
            return *item;
    return nullptr;
}

enum level outline_metric_level(const struct chapter *chapter, const char *metric)
{
    enum level level = LEVEL_NOT_APPLICABLE;
    FOR_EACH (item, chapter->items)
        if ((*item)->level > level && text_equal((*item)->metric, metric))
            level = (*item)->level;
    return level;
}

bool outline_is_prominent(const struct chapter *chapter, const char *metric)
{
    return metric_is_headline(metric) || outline_item(chapter, GATE_BUDGET, metric) ||
           outline_metric_level(chapter, metric) > LEVEL_PASS;
}

const char *outline_change(struct arena *arena, const struct change *change)
{
    if (!isfinite(change->percent))
        return "";
    if (!change->verdict)
        return change->percent ? arena_printf(arena, "%+.1f%%", change->percent) : "same";
    const char *verdict = change->verdict == VERDICT_WITHIN ? "within the limit" : verdict_names[change->verdict];
    if (!isfinite(change->low_percent))
        return arena_printf(arena, "%+.1f%%, %s", change->percent, verdict);
    return arena_printf(arena, "%+.1f%% (%+.1f%% to %+.1f%%), %s%s", change->percent, change->low_percent,
                        change->high_percent, verdict,
                        change->verdict == VERDICT_SLOWER && change->in_some_loads ? " in some loads" : "");
}

const char *outline_tally(struct arena *arena, const struct report *report)
{
    size_t counts[LEVEL_FAILURE + 1] = {};
    FOR_EACH (item, report->items)
        counts[item->level]++;
    struct buffer out = {};
    buffer_printf(&out, "%zu scenario%s", report->results.count, text_plural(report->results.count));
    if (counts[LEVEL_FAILURE])
        buffer_printf(&out, ", %zu failure%s", counts[LEVEL_FAILURE], text_plural(counts[LEVEL_FAILURE]));
    if (counts[LEVEL_NOT_COMPARED])
        buffer_printf(&out, ", %zu not compared", counts[LEVEL_NOT_COMPARED]);
    if (counts[LEVEL_WARNING])
        buffer_printf(&out, ", %zu warning%s%s", counts[LEVEL_WARNING], text_plural(counts[LEVEL_WARNING]),
                      report->strict ? " (--strict)" : "");
    buffer_printf(&out, ", %zu check%s passed", counts[LEVEL_PASS], text_plural(counts[LEVEL_PASS]));
    if (report->left_out.count)
        buffer_printf(&out, ", %zu left out", report->left_out.count);
    return buffer_finish(&out, arena);
}

const char *outline_browser(struct arena *arena, const struct environment *environment)
{
    if (!environment->browser)
        return "no browser";
    return arena_printf(arena, "%s %s on %s", environment->browser, text_or(environment->browser_version, ""),
                        text_or(environment_renderer_name(environment), "an unknown renderer"));
}
