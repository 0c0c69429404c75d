#include "explain/download.h"

#include <math.h>

#include "base/text.h"
#include "explain/changed_code.h"
#include "explain/resource_pairs.h"

/* Over all scripts, so that a module that only moved has not grown. */
static double bytes_of(const struct series *series, const char *name)
{
    double bytes = 0;
    FOR_EACH (module, series->modules)
        bytes += text_equal(module->name, name) ? module->bytes : 0;
    return bytes;
}

/* Gives whether any module accounts for the growth. */
static bool blame_modules(struct inquiry *inquiry, const struct resource_pair *pair, double weight, double total)
{
    struct arena *arena = inquiry->arena;
    bool is_explained = false;
    if (!inquiry->old->modules.count || !have_like_maps(inquiry))
        return false;
    FOR_EACH (module, inquiry->new->modules) {
        if (!text_equal(module->script, pair->new->url) || text_equal(module->name, module->script))
            continue;
        double before = bytes_of(inquiry->old, module->name);
        double growth = fmin(module->bytes, bytes_of(inquiry->new, module->name) - before);
        if (growth < total * LEAST_SHARE)
            continue;
        const char *change = module->is_package ? package_change(inquiry, module->name) : nullptr;
        const char *subject = change ? arena_printf(arena, "%s, and", change)
                              : module->is_package
                                  ? arena_printf(arena, "the package %s%s%s", module->name, module->version ? " " : "",
                                                 text_or(module->version, ""))
                                  : module->name;
        inquiry_add_cause(inquiry, weight + fmin(1, growth / total), "%s %s %s %s %s", subject,
                          !before && lists_all_modules(inquiry->old) ? "is new, and adds" : "grew by",
                          metric_format(arena, growth, "bytes"),
                          !before && lists_all_modules(inquiry->old) ? "to" : "in", pair->new->url);
        is_explained = true;
    }
    return is_explained;
}

static double growth_of(const struct resource_pair *pair)
{
    return (pair->new ? pair->new->bytes : 0) - (pair->old ? pair->old->bytes : 0);
}

void explain_download(struct inquiry *inquiry)
{
    double weight = inquiry_weight(inquiry, "transferBytes");
    if (!weight || !inquiry->old || !inquiry_growth(inquiry, "transferBytes"))
        return;
    resource_pair_list pairs = pair_resources(inquiry->arena, inquiry->old, inquiry->new);
    /* Files are measured before any compression, and the metric after. */
    double total = 0;
    FOR_EACH (pair, pairs)
        total += growth_of(pair);
    total = fmax(total, inquiry_growth(inquiry, "transferBytes"));
    FOR_EACH (pair, pairs) {
        double growth = growth_of(pair);
        if (!pair->new || growth < total * LEAST_SHARE || blame_modules(inquiry, pair, weight, total))
            continue;
        inquiry->names_minified_code |= FIND(inquiry->new->modules, pair->new->url) != nullptr;
        inquiry_add_cause(inquiry, weight + fmin(1, growth / total), "%s %s %s", pair->new->url,
                          pair->old ? "grew by" : "is newly loaded, and adds",
                          metric_format(inquiry->arena, growth, "bytes"));
    }
}
