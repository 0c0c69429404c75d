#include "config/budgets.h"

#include <math.h>

#include "base/digest.h"
#include "base/text.h"
#include "config/corpus.h"
#include "model/work_count.h"

static bool check_order(struct reader *reader, double warning, double failure, bool at_least)
{
    return !(at_least ? warning < failure : warning > failure) ||
           reader_fail(reader, nullptr, "the warning bound %g lies beyond the failure bound %g%s", warning, failure,
                       at_least ? "" : "; if more is better, add \"direction\": \"at-least\"");
}

/* Replaces each group among the members by its own members, under dotted names. */
#define FLATTEN(arena, node)                                                                                           \
    do {                                                                                                               \
        typeof((node)->members) flat = {};                                                                             \
        FOR_EACH (member, (node)->members) {                                                                           \
            if (!member->members.count)                                                                                \
                *PUSH(arena, flat) = *member;                                                                          \
            FOR_EACH (inner, member->members) {                                                                        \
                inner->name = arena_printf(arena, "%s.%s", member->name, inner->name);                                 \
                *PUSH(arena, flat) = *inner;                                                                           \
            }                                                                                                          \
        }                                                                                                              \
        (node)->members = flat;                                                                                        \
    } while (0)

static bool check_leaf_or_group(struct reader *reader, bool has_bounds, size_t member_count, bool is_top)
{
    if (has_bounds && (is_top || member_count))
        return reader_fail(reader, nullptr, "a bound must lie directly under the name of a metric");
    return has_bounds || member_count || is_top ||
           reader_fail(reader, nullptr, "this sets no bound, so it could never fail");
}

static bool check_bound(struct reader *reader, const cJSON *json, void *value)
{
    struct bound *bound = value;
    FLATTEN(reader->arena, bound);
    bool is_scenario = !reader->place->parent->parent;
    return check_leaf_or_group(reader, !isnan(bound->warning) || !isnan(bound->failure), bound->members.count,
                               is_scenario) &&
           check_order(reader, bound->warning, bound->failure, bound->direction == AT_LEAST);
}

static const struct shape bound_shape;
static const struct field bound_fields[] = {
    {FIELD("warning", NUMBER, bound, warning), "The median may equal this without a warning.", .initial = NAN},
    {FIELD("failure", NUMBER, bound, failure), "The median may equal this without failing.", .initial = NAN},
    {FIELD("direction", ENUM, bound, direction), .choices = bound_direction_names},
};
static const struct field bound_members = {FIELD(nullptr, OBJECT, bound, members), nullptr, FIELD_MAP, &bound_shape};
static const struct shape bound_shape = {SHAPE("bound", bound, bound_fields), .rest = &bound_members,
                                         .check = check_bound};

static bool check_relative(struct reader *reader, const cJSON *json, void *value)
{
    struct relative_bound *bound = value;
    FLATTEN(reader->arena, bound);
    bool has_bounds = !isnan(bound->warning_percent) || !isnan(bound->failure_percent);
    return check_leaf_or_group(reader, has_bounds, bound->members.count, !reader->place->parent) &&
           (!(bound->warning_percent > bound->failure_percent) ||
            reader_fail(reader, nullptr, "warningPercent is above failurePercent"));
}

static const struct shape relative_shape;
static const struct field relative_fields[] = {
    {FIELD("warningPercent", NUMBER, relative_bound, warning_percent), .initial = NAN, .max = 1e6},
    {FIELD("failurePercent", NUMBER, relative_bound, failure_percent), .initial = NAN, .max = 1e6},
    {FIELD("direction", ENUM, relative_bound, direction), "By default the metric's own.", .choices = direction_names,
     .initial = DIRECTION_UNSTATED},
};
static const struct field relative_members = {FIELD(nullptr, OBJECT, relative_bound, members), nullptr, FIELD_MAP,
                                              &relative_shape};
static const struct shape relative_shape = {SHAPE("relativeBound", relative_bound, relative_fields),
                                            .rest = &relative_members, .check = check_relative};

static bool check_variability(struct reader *reader, const cJSON *json, void *value)
{
    const struct budgets *budgets = value;
    return !(budgets->warning_variation > budgets->failure_variation) ||
           reader_fail(reader, nullptr, "the warning bound is above the failure bound");
}

static const struct field variability_fields[] = {
    {FIELD("warningCoefficientOfVariation", NUMBER, budgets, warning_variation), .initial = NAN, .max = 100},
    {FIELD("failureCoefficientOfVariation", NUMBER, budgets, failure_variation), .initial = NAN, .max = 100},
};
static const struct shape variability_shape = {SHAPE("variability", budgets, variability_fields),
                                               .check = check_variability};

static const struct field paired_fields[] = {
    {FIELD("limitPercent", NUMBER, paired_limits, percent), "How much slower is too slow.", .initial = 5, .min = 0.1,
     .max = 1000},
    {FIELD("pageFloorMs", NUMBER, paired_limits, page_floor_ms), "The least limit for a page's timings.",
     .initial = FRAME_MS / 2, .max = 60000},
    {FIELD("metrics", STRING, paired_limits, metrics),
     "The metrics that gate, with * for any text; by default the headline timings.", FIELD_LIST},
};
static const struct shape paired_shape = {SHAPE("ab", paired_limits, paired_fields)};

static bool check_accepted(struct reader *reader, const cJSON *, void *value)
{
    FOR_EACH (count, ((const struct accepted_growth *)value)->counts)
        if (!work_count_find(count->name))
            return reader_fail(reader, count->name,
                               "this is not a count of the exact pass, such as drawCalls or steps.NAME.scriptWork");
    return true;
}

static const struct field accepted_counts = {FIELD(nullptr, NUMBER, accepted_growth, counts), nullptr, FIELD_MAP};
static const struct shape accepted_shape = {"acceptedGrowth", sizeof(struct accepted_growth), .rest = &accepted_counts,
                                            .check = check_accepted};

static const struct field budgets_fields[] = {
    {FIELD("schemaVersion", INT, budgets, schema_version), .required = true, .min = 1, .max = EXACT_BUDGETS_VERSION},
    {"variability", FIELD_OBJECT, .help = "Bounds on the spread of the budgeted timings.", .shape = &variability_shape},
    {FIELD("scenarios", OBJECT, budgets, scenarios),
     "By scenario, then by metric. If it is given, every scenario needs a bound.", FIELD_MAP, &bound_shape},
    {FIELD("acceptedGrowth", OBJECT, budgets, accepted),
     "By scenario, then by count: the value to which it may grow against a baseline.", FIELD_MAP, &accepted_shape},
    {FIELD("relativeRegression", OBJECT, budgets, relative), "By metric: how much worse than a baseline it may be.",
     .shape = &relative_shape},
    {FIELD("ab", OBJECT, budgets, paired), .shape = &paired_shape},
};
const struct shape budgets_shape = {SHAPE("budgets", budgets, budgets_fields)};

struct budgets *budgets_open(struct arena *arena, const char *path, struct error *error)
{
    if (!path) {
        struct budgets *none = NEW(arena, struct budgets);
        shape_init(&budgets_shape, none);
        return none;
    }
    const cJSON *json = nullptr;
    struct budgets *budgets = shape_read_file(arena, &budgets_shape, path, &json, error);
    if (budgets) {
        budgets->file = path;
        budgets->json = json;
        budgets->sha256 = digest_json(arena, json);
    }
    return budgets;
}
