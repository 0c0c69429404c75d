#include "explain/drawers.h"

#include <math.h>

#include "base/text.h"
#include "explain/scene_changes.h"

static const struct {
    const char *name;
    bool follows_frames;
    bool falls_to_first_user; /* so that one layer can cause it in another */
} shared_counts[] = {
    {"drawCalls", true}, {"vertices", true}, {"uploadBytes"}, {"programLinks", .falls_to_first_user = true}};

struct passes {
    const struct sample *old, *new;
    struct table old_drawers; /* by key */
    part_change_list changes; /* between their last pictures */
};

static double count_of(const metric_list *counts, const char *name)
{
    const struct metric *count = FIND(*counts, name);
    return count ? count->value : 0;
}

static double old_count(struct arena *arena, const struct passes *passes, const struct drawer *drawer, const char *name)
{
    const struct drawer *old = table_get(&passes->old_drawers, drawer_key(arena, drawer));
    return old ? count_of(&old->counts, name) : 0;
}

/* By how much all layers grew alike, as they do with more frames. None of them is to blame for that. */
static double common_factor(struct arena *arena, const struct passes *passes, const char *name)
{
    double least = INFINITY;
    size_t layers = 0;
    FOR_EACH (drawer, passes->new->drawers) {
        double old = drawer->layer ? old_count(arena, passes, drawer, name) : 0;
        least = old > 0 ? fmin(least, count_of(&drawer->counts, name) / old) : least;
        layers += old > 0;
    }
    double frames = count_of(&passes->new->metrics, "frames") / fmax(1, count_of(&passes->old->metrics, "frames"));
    return fmax(1, layers > 1 ? least : layers ? frames : 1);
}

static const char *name_of(struct inquiry *inquiry, const struct drawer *drawer)
{
    if (drawer->layer || !drawer->caller)
        return text_or(drawer->layer, text_or(drawer->call, ""));
    /* Callers in minified code cannot be told apart across builds, so the busiest stands for all. */
    return arena_printf(inquiry->arena, "%s%s in %s", text_or(drawer->call, "a call"),
                        drawer->caller->is_minified ? ", mostly" : "", inquiry_name(inquiry, drawer->caller));
}

static const char *format_count(struct arena *arena, const char *name, double value)
{
    return metric_format(arena, value, metric_describe(name).unit);
}

static const struct part_change *change_of(const struct passes *passes, enum part_kind kind, const char *name)
{
    FOR_EACH (change, passes->changes)
        if (change->new && change->new->kind == kind && text_equal(change->new->name, name))
            return change;
    return nullptr;
}

static void explain_growth(struct inquiry *inquiry, const struct passes *passes, const struct drawer *drawer,
                           const double factors[])
{
    struct arena *arena = inquiry->arena;
    string_list words = {};
    double weight = 0, largest_share = 0;
    const struct part_change *change = change_of(passes, PART_LAYER, drawer->layer);
    bool is_bystander = drawer->layer && !change && passes->changes.count;
    for (size_t i = 0; i < COUNT_OF(shared_counts); i++) {
        const char *name = shared_counts[i].name;
        double growth = count_of(&passes->new->metrics, name) - count_of(&passes->old->metrics, name);
        double old = old_count(arena, passes, drawer, name), new = count_of(&drawer->counts, name);
        double share = growth > 0 ? fmin(1, (new - old * factors[i]) / growth) : 0;
        if (share < LEAST_SHARE || inquiry_weight(inquiry, name) == 0 ||
            (is_bystander && shared_counts[i].falls_to_first_user))
            continue;
        *PUSH(arena, words) =
            arena_printf(arena, "%s %s -> %s", name, format_count(arena, name, old), format_count(arena, name, new));
        weight = fmax(weight, inquiry_weight(inquiry, name));
        largest_share = fmax(largest_share, share);
    }
    if (!words.count)
        return;
    const char *text = arena_printf(arena, "%s: %s%s", name_of(inquiry, drawer), text_join(arena, &words, ", "),
                                    change ? arena_printf(arena, " (%s)", change->text) : "");
    /* In another view, a layer that is as it was has other work to do. */
    if (!change && change_of(passes, PART_CAMERA, "camera"))
        return;
    inquiry_add_cause(inquiry, weight + largest_share * 0.98, "%s", text);
}

/* For a count that is past its budget, when there is no baseline to tell what grew. */
static void name_largest(struct inquiry *inquiry, const struct sample *pass, const char *name)
{
    struct arena *arena = inquiry->arena;
    const struct drawer *largest = nullptr;
    FOR_EACH (drawer, pass->drawers)
        if (count_of(&drawer->counts, name) > (largest ? count_of(&largest->counts, name) : 0))
            largest = drawer;
    if (largest && inquiry_weight(inquiry, name) > 0)
        inquiry_add_cause(inquiry, RANK_SUSPECT + 0.5, "the largest share of %s is that of %s: %s of %s", name,
                          name_of(inquiry, largest), format_count(arena, name, count_of(&largest->counts, name)),
                          format_count(arena, name, count_of(&pass->metrics, name)));
}

static const struct scene *last_scene(struct inquiry *inquiry, const struct sample *pass)
{
    return pass->screenshot ? scene_open(inquiry, pass->screenshot->scene) : nullptr;
}

void explain_drawers(struct inquiry *inquiry)
{
    struct arena *arena = inquiry->arena;
    struct passes passes = {inquiry->old && inquiry->old->passes.count ? inquiry->old->passes.items : nullptr,
                            inquiry->new->passes.count ? inquiry->new->passes.items : nullptr};
    double weight = 0, factors[COUNT_OF(shared_counts)];
    for (size_t i = 0; i < COUNT_OF(shared_counts); i++)
        weight += inquiry_weight(inquiry, shared_counts[i].name);
    if (!passes.new || weight == 0)
        return;
    /* An older release recorded no drawers, which is not the same as having had none. */
    if (!passes.old || (!passes.old->drawers.count && count_of(&passes.old->metrics, "drawCalls") > 0)) {
        for (size_t i = 0; i < COUNT_OF(shared_counts); i++)
            name_largest(inquiry, passes.new, shared_counts[i].name);
        return;
    }
    FOR_EACH (drawer, passes.old->drawers)
        table_set(arena, &passes.old_drawers, drawer_key(arena, drawer), drawer);
    const struct scene *before = last_scene(inquiry, passes.old), *after = last_scene(inquiry, passes.new);
    if (before && after)
        passes.changes = scene_changes(arena, before, after, inquiry->old, inquiry->new);
    for (size_t i = 0; i < COUNT_OF(shared_counts); i++)
        factors[i] = shared_counts[i].follows_frames ? common_factor(arena, &passes, shared_counts[i].name) : 1;
    FOR_EACH (drawer, passes.new->drawers)
        explain_growth(inquiry, &passes, drawer, factors);
}
