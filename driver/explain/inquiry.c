#include "explain/inquiry.h"

#include <math.h>

#include "base/text.h"
#include "model/work_count.h"

static double rank_of(const struct item *item)
{
    return item->level == LEVEL_FAILURE ? RANK_FAILURE : RANK_WARNING;
}

static bool is_about(const struct item *item, const char *metric)
{
    const struct work_count *count = item->metric ? work_count_find(item->metric) : nullptr;
    return text_equal(item->metric, metric) || (count && text_equal(count->name, metric));
}

double inquiry_weight(const struct inquiry *inquiry, const char *metric)
{
    double weight = 0;
    FOR_EACH (item, inquiry->items)
        if (is_about(item, metric))
            weight = fmax(weight, rank_of(item));
    return weight;
}

double inquiry_pixel_weight(const struct inquiry *inquiry)
{
    double weight = 0;
    FOR_EACH (item, inquiry->items)
        if (item->gate == GATE_SNAPSHOT || item->gate == GATE_PIXELS)
            weight = fmax(weight, rank_of(item));
    return weight;
}

static double growth_of(const struct inquiry *inquiry, const char *metric)
{
    const struct change *change = FIND(inquiry->result->changes, metric);
    return change ? fmax(0, change->new - change->old) : 0;
}

double inquiry_growth(const struct inquiry *inquiry, const char *metric)
{
    double growth = growth_of(inquiry, metric);
    FOR_EACH (item, inquiry->items)
        if (is_about(item, metric))
            growth = fmax(growth, growth_of(inquiry, item->metric));
    return growth;
}

const char *inquiry_name(struct inquiry *inquiry, const struct origin *origin)
{
    inquiry->names_minified_code |= origin->is_minified && origin->line && !package_of(inquiry->arena, origin->file);
    return origin_describe(inquiry->arena, origin);
}

void inquiry_add_cause(struct inquiry *inquiry, double size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(inquiry->arena, format, arguments);
    va_end(arguments);
    if (!FIND(inquiry->causes, text))
        *PUSH(inquiry->arena, inquiry->causes) = (struct cause){text, size};
}

void inquiry_add_suspect(struct inquiry *inquiry, double share, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(inquiry->arena, format, arguments);
    va_end(arguments);
    inquiry_add_cause(inquiry, RANK_SUSPECT + share, "possibly %s", text);
}
