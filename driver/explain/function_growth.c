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

static bool has_file(struct arena *arena, const function_work_list *list, const char *file)
{
    FOR_EACH (function, *list)
        if (text_equal(url_without_hash(arena, function->origin.file), file))
            return true;
    return false;
}

/* The old functions, with what it takes to tell which new one each may have become. */
struct forerunner {
    const struct function_work *work;
    const char *file; /* without its hash */
    bool is_package;
    bool is_accounted; /* a new function does just as much */
    bool has_lost_file;
};
typedef LIST(struct forerunner) forerunner_list;

static forerunner_list list_forerunners(struct arena *arena, const function_work_list *old,
                                        const function_work_list *new)
{
    forerunner_list all = {};
    FOR_EACH (work, *old) {
        struct arena *scratch = arena_new();
        const char *file = url_without_hash(arena, work->origin.file);
        *PUSH(arena, all) = (struct forerunner){work, file, package_of(scratch, file), has_equal(new, work),
                                                !has_file(scratch, new, file)};
        arena_free(scratch);
    }
    return all;
}

/* A minified name tells nothing, so such a function may have been any of its script that is not accounted for. One that
 * is not listed may have done as much as the last that is. */
static double most_before(struct arena *arena, const forerunner_list *forerunners, const struct origin *origin)
{
    bool is_package = package_of(arena, origin->file);
    const char *file = url_without_hash(arena, origin->file);
    double most = 0, last = 0;
    int listed = 0;
    FOR_EACH (before, *forerunners) {
        const struct function_work *work = before->work;
        bool is_vague = origin->is_minified || work->origin.is_minified, is_near = text_equal(before->file, file),
             is_namesake = text_equal(work->origin.function, origin->function);
        if (!is_vague && is_near && is_namesake)
            return work->amount;
        if (is_vague ? !before->is_accounted && (is_near || before->has_lost_file)
                     : is_namesake && before->has_lost_file)
            most = fmax(most, work->amount);
        listed += is_package == before->is_package;
        last = is_package == before->is_package ? work->amount : last;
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
    forerunner_list forerunners = list_forerunners(arena, old, new);
    FOR_EACH (function, *new) {
        double before = most_before(arena, &forerunners, &function->origin);
        if (function->amount > before && !has_moved(old, new, function))
            *PUSH(arena, grown) = (struct function_growth){&function->origin, package_of(arena, function->origin.file),
                                                           before, function->amount};
    }
    if (grown.count)
        qsort(grown.items, grown.count, sizeof *grown.items, largest_first);
    return grown;
}

static bool has_changed(const struct inquiry *inquiry, const struct function_growth *function)
{
    return function->package ? package_change(inquiry, function->package) != nullptr
                             : file_has_changed(inquiry, function->origin->file);
}

struct function_growth profiled_culprit(const struct inquiry *inquiry)
{
    if (!inquiry->old->profile.count)
        return (struct function_growth){};
    function_growth_list grown = functions_that_grew(inquiry->arena, &inquiry->old->profile, &inquiry->new->profile);
    /* A library's own frames wait for the GPU, which varies much. Code that changed is held only against its like. */
    double total = 0, total_of_changed = 0;
    FOR_EACH (function, grown) {
        total += function->new - function->old;
        total_of_changed += has_changed(inquiry, function) ? function->new - function->old : 0;
    }
    FOR_EACH (function, grown) {
        double growth = function->new - function->old;
        bool stands_out = has_changed(inquiry, function)
                              ? growth >= total_of_changed / 2 && growth >= total * LEAST_PROFILE_SHARE
                              : !function->package && growth >= total / 2;
        if (stands_out && growth >= LEAST_PROFILE_MS && function->new >= function->old * LEAST_PROFILE_FACTOR)
            return *function;
    }
    return (struct function_growth){};
}
