#include "explain/times.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "explain/changed_code.h"
#include "explain/function_growth.h"
#include "explain/resource_pairs.h"

/* Of a slowdown, so much must be accounted for. */
constexpr double LEAST_TIME_SHARE = 0.5;
/* A request is timed in one sample only. */
constexpr double LEAST_REQUEST_FACTOR = 3;
constexpr double LEAST_REQUEST_MS = 50;

/* The time with the worst verdict, and among those the one that grew by most. */
struct slowdown {
    double ms, weight;
};

static struct slowdown find_slowdown(const struct inquiry *inquiry)
{
    struct slowdown worst = {};
    FOR_EACH (item, inquiry->items) {
        const struct summary *summary = item->metric ? FIND(inquiry->new->summary, item->metric) : nullptr;
        if (!summary || !text_equal(summary->info.unit, "ms") || item->gate == GATE_VARIABILITY)
            continue;
        struct slowdown found = {inquiry_growth(inquiry, item->metric), inquiry_weight(inquiry, item->metric)};
        if (found.ms > 0 && (found.weight > worst.weight || (found.weight == worst.weight && found.ms > worst.ms)))
            worst = found;
    }
    return worst;
}

static bool blame_function(struct inquiry *inquiry, struct slowdown slowdown)
{
    struct function_growth culprit = profiled_culprit(inquiry);
    if (!culprit.origin || culprit.new - culprit.old < slowdown.ms * LEAST_PROFILE_SHARE)
        return false;
    const char *name = inquiry_name(inquiry, culprit.origin);
    FOR_EACH (cause, inquiry->causes)
        if (strstr(cause->text, name))
            return true;
    if (culprit.package)
        name = arena_printf(inquiry->arena, "%s, and %s", package_change(inquiry, culprit.package), name);
    inquiry_add_cause(inquiry, slowdown.weight + 0.9, "%s takes %.0f ms in a CPU profile, and took %.0f ms before",
                      name, culprit.new, culprit.old);
    return true;
}

/* Of stages within each other, the shortest says most. */
static void blame_stage(struct inquiry *inquiry, struct slowdown slowdown)
{
    const struct summary *best = nullptr, *best_before = nullptr;
    FOR_EACH (new, inquiry->new->summary) {
        const struct summary *old = FIND(inquiry->old->summary, new->name);
        if (text_starts_with(new->name, "stages.") && text_ends_with(new->name, "Ms") && old &&
            new->min > old->median && new->median - old->median >= slowdown.ms * LEAST_TIME_SHARE &&
            (!best || new->median < best->median)) {
            best = new;
            best_before = old;
        }
    }
    if (best)
        inquiry_add_cause(inquiry, slowdown.weight + 0.7, "the stage \"%.*s\" went from %s to %s",
                          (int)(strlen(best->name) - strlen("stages.Ms")), best->name + strlen("stages."),
                          metric_format(inquiry->arena, best_before->median, "ms"),
                          metric_format(inquiry->arena, best->median, "ms"));
}

static double longest_before(const struct inquiry *inquiry, const char *url)
{
    struct arena *scratch = arena_new();
    const char *name = url_without_hash(scratch, url);
    double ms = NAN;
    FOR_EACH (request, inquiry->old->timeline->requests)
        if (text_equal(url_without_hash(scratch, request->url), name))
            ms = fmax(ms, request->end_ms - request->start_ms);
    arena_free(scratch);
    return ms;
}

static void blame_request(struct inquiry *inquiry, struct slowdown slowdown)
{
    if (!inquiry->old->timeline || !inquiry->new->timeline)
        return;
    const struct request_span *worst = nullptr;
    double most = fmax(LEAST_REQUEST_MS, slowdown.ms * LEAST_TIME_SHARE), worst_before = NAN;
    FOR_EACH (request, inquiry->new->timeline->requests) {
        double ms = request->end_ms - request->start_ms,
               before = ms >= most ? longest_before(inquiry, request->url) : 0;
        if (ms - fmax(0, before) >= most && ms >= fmax(0, before) * LEAST_REQUEST_FACTOR) {
            worst = request;
            worst_before = before;
            most = ms - fmax(0, before);
        }
    }
    if (!worst)
        return;
    const char *now = metric_format(inquiry->arena, worst->end_ms - worst->start_ms, "ms");
    if (isnan(worst_before))
        inquiry_add_suspect(inquiry, 0.9, "the request for %s is new, and took %s", worst->url, now);
    else
        inquiry_add_cause(inquiry, slowdown.weight + 0.8, "the request for %s went from %s to %s", worst->url,
                          metric_format(inquiry->arena, worst_before, "ms"), now);
}

void explain_times(struct inquiry *inquiry)
{
    struct slowdown slowdown = find_slowdown(inquiry);
    if (!inquiry->old || !slowdown.weight)
        return;
    if (!blame_function(inquiry, slowdown))
        blame_request(inquiry, slowdown);
    blame_stage(inquiry, slowdown);
}
