#include "explain/function_growth.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "explain/changed_code.h"
#include "explain/resource_pairs.h"

/* One profile of each build is noisy, so only a gross difference counts. */
constexpr double LEAST_PROFILE_FACTOR = 3;
constexpr double LEAST_PROFILE_MS = 8;

static bool has_equal(const function_work_list *list, const struct function_work *function)
{
    FOR_EACH (other, *list)
        if (other->amount == function->amount)
            return true;
    return false;
}

/* A minified name tells nothing, so the function may have been any that no new one equals. A function that is not
 * listed may have done as much as the last that is. */
static double most_before(struct arena *arena, const function_work_list *old, const function_work_list *new,
                          const struct origin *origin)
{
    bool is_package = package_of(arena, origin->file);
    const char *file = url_without_hash(arena, origin->file);
    double most = 0, last = 0;
    int listed = 0;
    FOR_EACH (before, *old) {
        if (is_package != (package_of(arena, before->origin.file) != nullptr))
            continue;
        listed++;
        last = before->amount;
        bool may_be_it = origin->is_minified || before->origin.is_minified
                             ? !has_equal(new, before)
                             : text_equal(before->origin.function, origin->function) &&
                                   text_equal(url_without_hash(arena, before->origin.file), file);
        if (may_be_it && !origin->is_minified && !before->origin.is_minified)
            return before->amount;
        most = fmax(most, may_be_it ? before->amount : 0);
    }
    return fmax(most, listed < MAX_LISTED_FUNCTIONS ? 0 : last);
}

/* A function that was only renamed or moved does just what a vanished one did. */
static bool has_moved(const function_work_list *old, const function_work_list *new,
                      const struct function_work *function)
{
    FOR_EACH (before, *old) {
        bool is_gone = before->amount == function->amount;
        FOR_EACH (after, *new)
            is_gone = is_gone && !origin_is_same(&before->origin, &after->origin);
        if (is_gone)
            return true;
    }
    return false;
}

static int largest_first(const void *a, const void *b)
{
    const struct function_growth *x = a, *y = b;
    double difference = (y->new - y->old) - (x->new - x->old);
    return difference ? (difference > 0 ? 1 : -1) : x->origin < y->origin ? -1 : 1;
}

function_growth_list functions_that_grew(struct arena *arena, const function_work_list *old,
                                         const function_work_list *new)
{
    function_growth_list grown = {};
    FOR_EACH (function, *new) {
        struct arena *scratch = arena_new();
        double before = most_before(scratch, old, new, &function->origin);
        arena_free(scratch);
        if (function->amount > before && !has_moved(old, new, function))
            *PUSH(arena, grown) = (struct function_growth){&function->origin, package_of(arena, function->origin.file),
                                                           before, function->amount};
    }
    if (grown.count)
        qsort(grown.items, grown.count, sizeof *grown.items, largest_first);
    return grown;
}

struct function_growth profiled_culprit(const struct inquiry *inquiry)
{
    if (!inquiry->old->profile.count)
        return (struct function_growth){};
    function_growth_list grown = functions_that_grew(inquiry->arena, &inquiry->old->profile, &inquiry->new->profile);
    double total = 0;
    FOR_EACH (function, grown)
        total += function->new - function->old;
    FOR_EACH (function, grown) {
        double growth = function->new - function->old;
        bool has_changed = function->package ? package_change(inquiry, function->package) != nullptr
                                             : file_has_changed(inquiry, function->origin->file);
        if (growth >= LEAST_PROFILE_MS && function->new >= function->old * LEAST_PROFILE_FACTOR &&
            growth >= total * (has_changed ? LEAST_SHARE : 0.5) && (has_changed || !function->package))
            return *function;
    }
    return (struct function_growth){};
}
