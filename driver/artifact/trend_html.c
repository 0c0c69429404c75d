/* trend.html: one file, with its plots as SVG and no script. */
#include <event2/http.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "artifact/trend.h"
#include "base/buffer.h"
#include "base/redact.h"
#include "base/text.h"

static const char page_template[] = {
#embed "driver/artifact/trend_page.html" suffix(, 0)
};

/* The plot's area, within an SVG of 360 by 150. */
constexpr double PLOT_LEFT = 64;
constexpr double PLOT_RIGHT = 352;
constexpr double PLOT_TOP = 10;
constexpr double PLOT_BOTTOM = 126;
/* So that a change of 1% does not look like a cliff. */
constexpr double LEAST_RANGE = 0.2;
/* With more runs than this, only the values around a shift get a dot. */
constexpr size_t MAX_DOTS = 60;
constexpr size_t OPEN_FINDINGS = 8;
constexpr size_t COLOURS = 6;

struct page {
    struct arena *arena;
    const struct trend *trend;
    struct buffer out;
    const char **run_labels;
};

struct scale {
    double low, high;
    size_t runs;
};

static const char *escaped(struct page *page, const char *text)
{
    char *html =
        or_out_of_memory(evhttp_htmlescape(text_printable(page->arena, redact_text(page->arena, nullptr, text))));
    const char *copy = arena_strdup(page->arena, html);
    free(html);
    return copy;
}

static const char *figure(struct page *page, const struct trend_metric *metric, double value)
{
    return escaped(page, metric_format(page->arena, value, metric->info.unit));
}

static const char *anchor(struct page *page, const struct trend_scenario *scenario, const struct trend_metric *metric)
{
    const char *id =
        arena_printf(page->arena, "%s/%s%s", scenario->name, metric->name, metric->is_exact ? "/exact" : "");
    return escaped(page, text_replace(page->arena, id, " ", "-"));
}

static struct scale scale_of(const struct trend *trend, const struct trend_metric *metric)
{
    double low = INFINITY, high = -INFINITY;
    FOR_EACH (line, metric->lines) {
        FOR_EACH (value, (*line)->values) {
            low = fmin(low, *value);
            high = fmax(high, *value);
        }
    }
    double margin = fmax(0, LEAST_RANGE * fabs(high) - (high - low)) / 2;
    bool are_whole = low == floor(low) && high == floor(high);
    margin = are_whole ? ceil(margin) : margin;
    return (struct scale){low - margin, high + margin, trend->runs.count};
}

static double x_of(const struct scale *scale, size_t run)
{
    return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (double)run / (double)MAX(1, scale->runs - 1);
}

static double y_of(const struct scale *scale, double value)
{
    return PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * fmin(1, fmax(0, (value - scale->low) / (scale->high - scale->low)));
}

static void add_axes(struct page *page, const struct trend_metric *metric, const struct scale *scale)
{
    const double marks[] = {scale->low, scale->high};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        buffer_printf(&page->out,
                      "<path class=\"rule\" d=\"M%g %gH%g\"/><text class=\"end\" x=\"%g\" y=\"%g\">%s</text>",
                      PLOT_LEFT, y_of(scale, marks[i]), PLOT_RIGHT, PLOT_LEFT - 7, y_of(scale, marks[i]) + 4,
                      figure(page, metric, marks[i]));
    const struct trend_run *runs = page->trend->runs.items;
    buffer_printf(&page->out, "<text x=\"%g\" y=\"145\">%s</text><text class=\"end\" x=\"%g\" y=\"145\">%s</text>",
                  PLOT_LEFT, escaped(page, trend_run_day(page->arena, runs)), PLOT_RIGHT,
                  escaped(page, trend_run_day(page->arena, &runs[scale->runs - 1])));
}

static bool has_dot(const struct trend_line *line, size_t index, size_t runs)
{
    FOR_EACH (shift, line->shifts)
        if (index == shift->before || index == shift->after)
            return true;
    return runs <= MAX_DOTS || line->values.count == 1;
}

static void add_bands(struct page *page, const struct trend_metric *metric, const struct trend_line *line,
                      const struct scale *scale)
{
    const size_t *runs = line->runs.items;
    FOR_EACH (shift, line->shifts)
        buffer_printf(&page->out, "<path class=\"shift %s\" d=\"M%.1f %gH%.1fV%gH%.1fz\"/>",
                      trend_shift_is_worse(metric, shift) ? "worse" : "better", x_of(scale, runs[shift->before]) - 1,
                      PLOT_TOP, x_of(scale, runs[shift->after]) + 1, PLOT_BOTTOM, x_of(scale, runs[shift->before]) - 1);
}

static void add_line(struct page *page, const struct trend_metric *metric, const struct trend_line *line,
                     const struct scale *scale)
{
    const size_t *runs = line->runs.items;
    buffer_printf(&page->out, "<g class=\"colour%zu\"><polyline points=\"", (MAX(1, line->runner_class) - 1) % COLOURS);
    for (size_t i = 0; i < line->values.count; i++)
        buffer_printf(&page->out, "%.1f,%.1f ", x_of(scale, runs[i]), y_of(scale, line->values.items[i]));
    buffer_puts(&page->out, "\"/>");
    for (size_t i = 0; i < line->values.count; i++)
        if (has_dot(line, i, scale->runs))
            buffer_printf(&page->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2\"><title>%s at %s</title></circle>",
                          x_of(scale, runs[i]), y_of(scale, line->values.items[i]),
                          figure(page, metric, line->values.items[i]), page->run_labels[runs[i]]);
    buffer_puts(&page->out, "</g>");
}

static void add_legend(struct page *page, const struct trend_metric *metric)
{
    bool *is_named = NEW_ARRAY(page->arena, bool, page->trend->runner_classes.count);
    buffer_puts(&page->out, "<p><span>Runner class</span>");
    FOR_EACH (line, metric->lines) {
        size_t index = (*line)->runner_class - 1;
        if (!is_named[index])
            buffer_printf(&page->out, " <b class=\"colour%zu\">●&nbsp;%zu</b>", index % COLOURS, index + 1);
        is_named[index] = true;
    }
    buffer_puts(&page->out, "</p>");
}

static void add_plot(struct page *page, const struct trend_scenario *scenario, const struct trend_metric *metric,
                     const trend_finding_list *findings)
{
    const number_list *latest = &metric->latest->values;
    const struct scale scale = scale_of(page->trend, metric);
    buffer_printf(&page->out,
                  "<figure id=\"%s\"><figcaption><b>%s</b> <span>%slatest %s</span></figcaption>"
                  "<svg viewBox=\"0 0 360 150\" role=\"img\" aria-label=\"%s, run by run\">",
                  anchor(page, scenario, metric), escaped(page, metric->name), metric->is_exact ? "exact, " : "",
                  figure(page, metric, latest->items[latest->count - 1]), escaped(page, metric->name));
    add_axes(page, metric, &scale);
    FOR_EACH (line, metric->lines)
        add_bands(page, metric, *line, &scale);
    FOR_EACH (line, metric->lines)
        add_line(page, metric, *line, &scale);
    buffer_puts(&page->out, "</svg>");
    if (!metric->is_exact && page->trend->runner_classes.count > 1)
        add_legend(page, metric);
    FOR_EACH (finding, *findings)
        if (finding->metric == metric)
            buffer_printf(&page->out, "<p><b class=\"%s\">It %s</b> %s.</p>", finding->is_worse ? "worse" : "better",
                          escaped(page, finding->what), escaped(page, finding->where));
    buffer_puts(&page->out, "</figure>\n");
}

enum group : int { GROUP_SHIFTED, GROUP_VARIED, GROUP_CONSTANT, GROUP_COUNT };

static enum group group_of(const struct trend_metric *metric)
{
    FOR_EACH (line, metric->lines)
        if ((*line)->shifts.count)
            return GROUP_SHIFTED;
    return trend_is_constant(metric) ? GROUP_CONSTANT : GROUP_VARIED;
}

static void add_scenario(struct page *page, const struct trend_scenario *scenario, const trend_finding_list *findings)
{
    static const char *const titles[] = {"that stepped or crept", "with no step or creep found",
                                         "with one value in every run"};
    LIST(const struct trend_metric *) groups[GROUP_COUNT] = {};
    FOR_EACH (metric, scenario->metrics)
        *PUSH(page->arena, groups[group_of(*metric)]) = *metric;
    buffer_printf(&page->out, "<section><h2>%s</h2>", escaped(page, scenario->name));
    if (scenario->broken_runs)
        buffer_printf(&page->out, "<p>Left out: %zu run%s in which it was broken.</p>", scenario->broken_runs,
                      text_plural(scenario->broken_runs));
    for (enum group group = 0; group < GROUP_COUNT; group++) {
        size_t count = groups[group].count;
        if (!count)
            continue;
        buffer_printf(&page->out, "<details%s><summary>%zu metric%s %s</summary><div class=\"%s\">\n",
                      group == GROUP_SHIFTED || (group == GROUP_VARIED && !findings->count) ? " open" : "", count,
                      text_plural(count), titles[group], group == GROUP_CONSTANT ? "constants" : "plots");
        FOR_EACH (metric, groups[group]) {
            if (group == GROUP_CONSTANT)
                buffer_printf(&page->out, "<p>%s <b>%s</b></p>", escaped(page, (*metric)->name),
                              figure(page, *metric, (*metric)->latest->values.items[0]));
            else
                add_plot(page, scenario, *metric, findings);
        }
        buffer_puts(&page->out, "</div></details>");
    }
    buffer_puts(&page->out, "</section>\n");
}

static void add_findings(struct page *page, const trend_finding_list *findings)
{
    buffer_puts(&page->out, "<section class=\"findings\">");
    if (!findings->count)
        buffer_printf(&page->out, "<p>%s</p>", trend_no_findings(page->arena));
    FOR_EACH (finding, *findings) {
        if (finding == findings->items + OPEN_FINDINGS)
            buffer_printf(&page->out, "<details><summary>%zu more</summary>", findings->count - OPEN_FINDINGS);
        buffer_printf(&page->out, "<p><b class=\"%s\">%s</b> <a href=\"#%s\">%s: %s</a> %s <span>%s</span></p>\n",
                      finding->is_worse ? "worse" : "better", finding->is_worse ? "Worse" : "Better",
                      anchor(page, finding->scenario, finding->metric), escaped(page, finding->scenario->name),
                      escaped(page, finding->metric->name), escaped(page, finding->what),
                      escaped(page, finding->where));
    }
    buffer_puts(&page->out, findings->count > OPEN_FINDINGS ? "</details></section>\n" : "</section>\n");
}

static void add_sources(struct page *page)
{
    const struct trend *trend = page->trend;
    buffer_puts(&page->out, "<section><h2>Runner classes</h2>");
    for (size_t i = 0; i < trend->runner_classes.count; i++)
        buffer_printf(&page->out, "<p><b class=\"colour%zu\">Class %zu</b> %s</p>\n", i % COLOURS, i + 1,
                      escaped(page, trend_class_label(page->arena, trend->runner_classes.items[i])));
    buffer_puts(&page->out, trend->skipped.count ? "</section><section><h2>Skipped</h2>" : "");
    FOR_EACH (reason, trend->skipped)
        buffer_printf(&page->out, "<p>%s</p>\n", escaped(page, *reason));
    buffer_puts(&page->out, "</section>\n");
}

const char *trend_html_view(struct arena *arena, const struct trend *trend)
{
    struct page page = {arena, trend, .run_labels = NEW_ARRAY(arena, const char *, trend->runs.count)};
    for (size_t i = 0; i < trend->runs.count; i++)
        page.run_labels[i] = escaped(&page, trend_run_label(arena, &trend->runs.items[i]));
    trend_finding_list findings = trend_findings(arena, trend);
    buffer_printf(&page.out, "<header><h1>framegate trend</h1><p>%s</p></header>\n",
                  escaped(&page, trend_span(arena, trend)));
    add_findings(&page, &findings);
    FOR_EACH (scenario, trend->scenarios)
        add_scenario(&page, *scenario, &findings);
    add_sources(&page);
    return text_replace(arena, page_template, "<!-- trend -->", buffer_finish(&page.out, arena));
}
