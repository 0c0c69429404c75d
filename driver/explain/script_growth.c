#include "explain/script_growth.h"

#include <math.h>

#include "base/text.h"
#include "explain/changed_code.h"
#include "explain/function_growth.h"
#include "model/work_count.h"

constexpr double LEAST_PROFILED_PERCENT = 10;

static double value_of(const metric_list *metrics, const char *name)
{
    const struct metric *metric = FIND(*metrics, name);
    return metric ? metric->value : 0;
}

bool script_growth_needs_profiles(const struct series *old, const struct series *new)
{
    if (!old->passes.count || !new->passes.count || old->passes.items->animated != new->passes.items->animated)
        return false;
    const struct sample *before = old->passes.items, *after = new->passes.items;
    double growth = 0;
    FOR_EACH (package, after->packages)
        growth += package->value - value_of(&before->packages, package->name);
    return growth >= work_count_find("scriptWork")->least_failure &&
           100 * growth >= LEAST_PROFILED_PERCENT * value_of(&before->metrics, "scriptWork");
}

static const char *more_blocks(const struct inquiry *inquiry, double growth, double total)
{
    return arena_printf(inquiry->arena, "ran %s more blocks of script, %.0f%% of the growth",
                        metric_format(inquiry->arena, growth, "count"), fmin(100, 100 * growth / total));
}

static const char *busiest_in(struct inquiry *inquiry, const function_growth_list *grown, const char *package)
{
    FOR_EACH (function, *grown)
        if (text_equal(function->package, package) && !function->origin->is_minified)
            return arena_printf(inquiry->arena, ", most in %s", inquiry_name(inquiry, function->origin));
    return "";
}

static void blame_package(struct inquiry *inquiry, const function_growth_list *grown, const char *package,
                          double growth, double total)
{
    double share = fmin(1, growth / total), size = inquiry_weight(inquiry, "scriptWork") + share;
    const char *change = package_change(inquiry, package), *blocks = more_blocks(inquiry, growth, total);
    struct function_growth caller = profiled_culprit(inquiry);
    if (change)
        inquiry_add_cause(inquiry, size, "%s, and %s%s", change, blocks, busiest_in(inquiry, grown, package));
    else if (caller.origin && !caller.package)
        inquiry_add_cause(inquiry, size, "%s takes %.0f ms more in a CPU profile, and %s %s",
                          inquiry_name(inquiry, caller.origin), caller.new - caller.old, package, blocks);
    else
        inquiry_add_suspect(inquiry, share * 0.3, "%s %s", package, blocks);
}

void explain_script_work(struct inquiry *inquiry)
{
    double weight = inquiry_weight(inquiry, "scriptWork"), total = inquiry_growth(inquiry, "scriptWork");
    if (!weight || !total || !inquiry->old || !inquiry->old->passes.count || !inquiry->new->passes.count)
        return;
    const struct sample *old = inquiry->old->passes.items, *new = inquiry->new->passes.items;
    if (!old->functions.count || !have_like_maps(inquiry))
        return;
    function_growth_list grown = functions_that_grew(inquiry->arena, &old->functions, &new->functions);
    FOR_EACH (function, grown) {
        double growth = function->new - function->old;
        if (!function->package && growth >= total * LEAST_SHARE)
            inquiry_add_cause(inquiry, weight + fmin(1, growth / total), "%s %s",
                              inquiry_name(inquiry, function->origin), more_blocks(inquiry, growth, total));
    }
    FOR_EACH (package, new->packages) {
        double growth = package->value - value_of(&old->packages, package->name);
        if (growth >= total * LEAST_SHARE)
            blame_package(inquiry, &grown, package->name, growth, total);
    }
}
