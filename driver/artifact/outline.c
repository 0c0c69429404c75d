#include "artifact/outline.h"

#include <math.h>

#include "base/buffer.h"
#include "base/text.h"

constexpr size_t MAX_LEAD_LINES = 5;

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

struct explanation outline_explanation(struct arena *arena, const struct chapter *chapter)
{
    const struct result *result = chapter->result;
    struct explanation explanation = {};
    if (chapter->level <= LEVEL_PASS)
        return explanation;
    string_list lines = {}, others = {};
    FOR_EACH (cause, result->causes)
        *PUSH(arena, lines) = *cause;
    FOR_EACH (finding, result->findings) {
        bool is_input =
            finding->kind == FINDING_RESOURCE || finding->kind == FINDING_SHADER || finding->kind == FINDING_WEBGL;
        *PUSH(arena, *(is_input && !result->causes.count ? &lines : &others)) = finding->text;
    }
    size_t room = MAX_LEAD_LINES - (lines.count > MAX_LEAD_LINES || others.count);
    FOR_EACH (line, lines)
        *PUSH(arena, *(explanation.lead.count < room ? &explanation.lead : &explanation.rest)) = *line;
    FOR_EACH (line, others)
        *PUSH(arena, explanation.rest) = *line;
    return explanation;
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
    return metric_is_headline(metric) || metric_is_of_open_pages(metric) ||
           outline_item(chapter, GATE_BUDGET, metric) || outline_metric_level(chapter, metric) > LEVEL_PASS;
}

const struct summary *outline_figure(const struct result *result, const struct summary *summary)
{
    struct summary_pair pair = result->baseline
                                   ? series_like_with_like(result->baseline, &result->series, summary->name)
                                   : (struct summary_pair){};
    return pair.old && pair.new ? pair.new : summary;
}

bool outline_is_exact(const struct series *series, const struct summary *figure)
{
    return figure->source != FROM_SAMPLES ||
           (series->samples.count && series->samples.items[0].exact && !FIND(series->open_page_times, figure->name));
}

const char *outline_change(struct arena *arena, const struct change *change)
{
    if (!isfinite(change->percent))
        return "";
    if (!change->verdict)
        return change->percent ? arena_printf(arena, "%+.1f%%", change->percent) : "same";
    const char *verdict = change->verdict == VERDICT_WITHIN      ? "within the limit"
                          : change->verdict == VERDICT_SAME_WORK ? "the same work"
                                                                 : verdict_names[change->verdict];
    if (!isfinite(change->low_percent))
        return arena_printf(arena, "%+.1f%%, %s", change->percent, verdict);
    double medians = change_of_medians(change);
    return arena_printf(arena, "%spair by pair %+.1f%% (%+.1f%% to %+.1f%%), %s%s",
                        isfinite(medians) ? arena_printf(arena, "%+.1f%%; ", medians) : "", change->percent,
                        change->low_percent, change->high_percent, verdict,
                        change->verdict == VERDICT_SLOWER && change->in_some_loads ? " in some loads" : "");
}

const char *outline_tally(struct arena *arena, const struct report *report, const struct outline *outline)
{
    static const char *const outcomes[] = {[LEVEL_NOT_APPLICABLE] = "not checked",
                                           [LEVEL_PASS] = "passed",
                                           [LEVEL_WARNING] = "warned",
                                           [LEVEL_NOT_COMPARED] = "not compared",
                                           [LEVEL_FAILURE] = "failed"};
    size_t counts[COUNT_OF(outcomes)] = {}, problems = 0;
    FOR_EACH (chapter, outline->chapters)
        counts[chapter->level]++;
    FOR_EACH (item, outline->general)
        problems += (*item)->level > LEVEL_PASS;
    struct buffer out = {};
    for (size_t level = COUNT_OF(outcomes); level--;) {
        const char *noun = out.length ? "" : counts[level] == 1 ? " scenario" : " scenarios";
        if (counts[level])
            buffer_join(&out, ", ", arena_printf(arena, "%zu%s %s", counts[level], noun, outcomes[level]));
    }
    if (!out.length)
        buffer_puts(&out, "no scenario ran");
    if (report->left_out.count)
        buffer_printf(&out, ", %zu left out", report->left_out.count);
    if (problems)
        buffer_printf(&out, ", %zu problem%s with the whole run", problems, text_plural(problems));
    if (report->strict && report->level == LEVEL_FAILURE)
        buffer_puts(&out, ", with --strict");
    return buffer_finish(&out, arena);
}

const char *outline_browser(struct arena *arena, const struct environment *environment)
{
    if (!environment->browser)
        return "no browser";
    return arena_printf(arena, "%s %s on %s", environment->browser, text_or(environment->browser_version, ""),
                        text_or(environment_renderer_name(environment), "an unknown renderer"));
}
