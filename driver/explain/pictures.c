#include "explain/pictures.h"

#include <math.h>

#include "base/text.h"
#include "explain/scene_changes.h"

/* An element paints a shadow or an outline this far outside its box. */
constexpr int ELEMENT_REACH = 4;
constexpr int MAX_LAYOUT_CAUSES = 2;

enum evidence : int {
    ELSEWHERE, /* it paints none of the changed regions */
    POSSIBLE,  /* it is on a canvas that has changed */
    SHOWN,     /* it paints some of them */
};

struct finding_of_part {
    const struct part_change *change;
    enum evidence evidence;
    double share; /* of the changed regions that it may paint */
};

struct pair_of_scenes {
    const struct scene *before, *after;
    const box_list *regions;
};

static double overlap(struct box a, struct box b, int reach)
{
    return fmax(0, fmin(a.x + a.width + reach, b.x + b.width) - fmax(a.x - reach, b.x)) *
           fmax(0, fmin(a.y + a.height + reach, b.y + b.height) - fmax(a.y - reach, b.y));
}

static double share_of(const struct scene_part *part, const box_list *regions)
{
    double covered = 0, all = 0;
    FOR_EACH (region, *regions) {
        double area = (double)region->width * region->height, within = 0;
        for (size_t i = 0; part && i < part->boxes.count; i++)
            within += overlap(part->boxes.items[i], *region, part->kind == PART_ELEMENT ? ELEMENT_REACH : 0);
        covered += fmin(area, within);
        all += area;
    }
    return all > 0 ? covered / all : 0;
}

static void weigh_layer(struct finding_of_part *finding, const struct scene *scene, const struct scene_part *layer,
                        const box_list *regions)
{
    if (!layer || layer->is_hidden)
        return;
    double share = share_of(layer->is_placed ? layer : scene_find(scene, PART_CAMERA, layer->map, "camera"), regions);
    enum evidence evidence = share == 0 ? ELSEWHERE : layer->is_placed ? SHOWN : POSSIBLE;
    finding->evidence = evidence > finding->evidence ? evidence : finding->evidence;
    finding->share = fmax(finding->share, share);
}

static void weigh_side(struct finding_of_part *finding, const struct scene *scene, const struct scene_part *part,
                       const box_list *regions)
{
    if (part && part->kind == PART_LAYER) {
        weigh_layer(finding, scene, part, regions);
    } else if (part && part->kind == PART_SOURCE) {
        FOR_EACH (layer, scene->parts)
            if (layer->kind == PART_LAYER && text_equal(layer->parent, part->name) && text_equal(layer->map, part->map))
                weigh_layer(finding, scene, layer, regions);
    } else if (part && share_of(part, regions) > 0) {
        finding->evidence = part->kind == PART_DRAW || part->kind == PART_STYLE ? POSSIBLE : SHOWN;
        finding->share = fmax(finding->share, share_of(part, regions));
    }
}

static const struct scene_part *part_of(const struct part_change *change)
{
    return change->new ? change->new : change->old;
}

/* Says where the pixels are, since nothing that is recorded has changed there. */
static void name_the_place(struct inquiry *inquiry, const struct pair_of_scenes *scenes)
{
    const struct scene_part *place = nullptr;
    const box_list largest = {scenes->regions->items, 1};
    /* An element comes after those around it. */
    FOR_EACH (part, scenes->after->parts)
        if ((part->kind == PART_CAMERA || part->kind == PART_ELEMENT) && share_of(part, &largest) == 1 &&
            !(place && place->kind == PART_CAMERA))
            place = part;
    if (place && place->kind == PART_CAMERA && place->map)
        inquiry_add_cause(inquiry, RANK_SUSPECT,
                          "the changed pixels lie over %s, whose layers, sources and camera do not account for them",
                          place->map);
    else if (place)
        inquiry_add_cause(inquiry, RANK_SUSPECT, "the changed pixels lie in %s", place->name);
}

static void explain_check(struct inquiry *inquiry, const struct pair_of_scenes *scenes, const struct series *old)
{
    struct arena *arena = inquiry->arena;
    part_change_list changes = scene_changes(arena, scenes->before, scenes->after, old, inquiry->new);
    LIST(struct finding_of_part) findings = {};
    size_t candidates = 0, layouts = 0;
    double shown_share = 0;
    FOR_EACH (change, changes) {
        struct finding_of_part *finding = PUSH(arena, findings);
        finding->change = change;
        weigh_side(finding, scenes->before, change->old, scenes->regions);
        weigh_side(finding, scenes->after, change->new, scenes->regions);
        candidates += finding->evidence == POSSIBLE;
        shown_share += finding->evidence == SHOWN && !change->is_only_layout ? finding->share : 0;
    }
    double weight = inquiry_pixel_weight(inquiry);
    FOR_EACH (finding, findings) {
        const struct part_change *change = finding->change;
        enum part_kind kind = part_of(change)->kind;
        /* The only candidate is the cause of what nothing else covers. What moved may have been pushed by any. */
        bool is_cause = change->is_only_layout
                            ? finding->evidence && !candidates && shown_share == 0 && layouts++ < MAX_LAYOUT_CAUSES
                            : finding->evidence == SHOWN || (finding->evidence && candidates == 1 && shown_share < 1);
        /* A camera that has moved changes everything. */
        double share =
            kind == PART_CAMERA ? 1 : finding->share * (change->is_only_layout ? 0.9 / (double)(layouts + 1) : 0.99);
        inquiry->names_minified_code |=
            finding->evidence && part_of(change)->caller && part_of(change)->caller->is_minified;
        if (is_cause)
            inquiry_add_cause(inquiry, weight + share, "%s: %s", change->subject, change->text);
        else if (!change->is_only_layout && (finding->evidence || kind != PART_ELEMENT))
            inquiry_add_suspect(inquiry, share, "%s: %s", change->subject, change->text);
    }
    if (!candidates && shown_share == 0 && !layouts)
        name_the_place(inquiry, scenes);
}

void explain_pictures(struct inquiry *inquiry)
{
    static const struct box everything = {0, 0, 1 << 16, 1 << 16};
    if (inquiry_pixel_weight(inquiry) == 0)
        return;
    FOR_EACH (check, inquiry->result->pixel_checks) {
        const struct series *old = check->against == AGAINST_BASELINE ? inquiry->old : nullptr;
        if (check->outcome != PIXELS_DIFFERENT || (!old && check->against != AGAINST_APPROVED))
            continue;
        const box_list whole = {(struct box *)&everything, 1};
        struct pair_of_scenes scenes = {
            scene_open(inquiry, old ? series_scene_of(old, check->name, check->expected) : check->expected_scene),
            scene_open(inquiry, series_scene_of(inquiry->new, check->name, check->actual)),
            check->regions.count ? &check->regions : &whole};
        if (scenes.before && scenes.after)
            explain_check(inquiry, &scenes, old);
        else if (scenes.after && !old && !check->expected_scene)
            inquiry_add_cause(inquiry, RANK_SUSPECT,
                              "an approved image has no scene file to explain it by; `framegate approve` writes one");
    }
}
