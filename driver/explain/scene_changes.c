#include "explain/scene_changes.h"

#include <ctype.h>
#include <string.h>

#include "base/redact.h"
#include "base/text.h"

constexpr int MAX_VALUE_BYTES = 60;
/* Of two long values, so much of what they have in common is shown before they part. */
constexpr int CONTEXT_BYTES = 20;
constexpr int MAX_LISTED_FACTS = 4;
/* The search for what was reordered takes the square of this. */
constexpr int MAX_ORDERED_LAYERS = 2000;

struct comparison {
    struct arena *arena;
    const struct scene *before, *after;
    const struct series *old, *new;
    part_change_list changes;
};

const struct scene_part *scene_find(const struct scene *scene, enum part_kind kind, const char *map, const char *name)
{
    FOR_EACH (part, scene->parts)
        if (part->kind == kind && text_equal(part->name, name) && text_equal(part->map, map))
            return part;
    return nullptr;
}

const struct scene *scene_open(struct inquiry *inquiry, const char *path)
{
    if (!path)
        return nullptr;
    struct error error;
    const struct scene *scene = inquiry->scenes.read(inquiry->arena, inquiry->scenes.folder, path, &error);
    if (scene)
        return scene;
    inquiry_add_cause(inquiry, RANK_SUSPECT, "a picture's scene cannot be read: %s", error.message);
    return nullptr;
}

static const char *shorten(struct arena *arena, const char *value, const char *other)
{
    if (!value)
        return "unset";
    size_t common = 0;
    while (other && value[common] && value[common] == other[common])
        common++;
    bool is_long = other && (strlen(value) > MAX_VALUE_BYTES || strlen(other) > MAX_VALUE_BYTES);
    size_t start = is_long && common > CONTEXT_BYTES ? common - CONTEXT_BYTES : 0;
    while (start && (isalnum((unsigned char)value[start - 1]) || (value[start] & 0xc0) == 0x80) &&
           common - start < MAX_VALUE_BYTES / 2)
        start--;
    return arena_printf(arena, "%s%s", start ? "…" : "", redact_clip(arena, value + start, MAX_VALUE_BYTES));
}

static void add_difference(struct arena *arena, string_list *words, const char *name, const char *old, const char *new)
{
    if (!text_equal(old, new))
        *PUSH(arena, *words) =
            arena_printf(arena, "%s %s -> %s", name, shorten(arena, old, new), shorten(arena, new, old));
}

static void add_facts(struct arena *arena, string_list *words, const struct scene_part *old,
                      const struct scene_part *new)
{
    FOR_EACH (fact, new->facts) {
        const struct pair *earlier = FIND(old->facts, fact->name);
        add_difference(arena, words, fact->name, earlier ? earlier->value : nullptr, fact->value);
    }
    FOR_EACH (fact, old->facts)
        if (!FIND(new->facts, fact->name))
            add_difference(arena, words, fact->name, fact->value, nullptr);
}

static void add_changed_file(const struct comparison *comparison, string_list *words, const char *pattern)
{
    if (!pattern || !comparison->old)
        return;
    FOR_EACH (resource, comparison->new->resources) {
        const struct resource *earlier = FIND(comparison->old->resources, resource->url);
        if (earlier && earlier->sha256 && resource->sha256 && !text_equal(earlier->sha256, resource->sha256) &&
            text_matches(resource->url, pattern)) {
            *PUSH(comparison->arena, *words) = arena_printf(comparison->arena, "the data in %s differ", resource->url);
            return;
        }
    }
}

static void add_layout(struct arena *arena, string_list *words, const struct scene_part *old,
                       const struct scene_part *new)
{
    if (!old->boxes.count || !new->boxes.count)
        return;
    const struct box *a = old->boxes.items, *b = new->boxes.items;
    add_difference(arena, words, "size", arena_printf(arena, "%dx%d", a->width, a->height),
                   arena_printf(arena, "%dx%d", b->width, b->height));
    add_difference(arena, words, "position", arena_printf(arena, "%d,%d", a->x, a->y),
                   arena_printf(arena, "%d,%d", b->x, b->y));
}

static bool is_shared_by_maps(const struct scene *scene, const struct scene_part *part)
{
    FOR_EACH (other, scene->parts)
        if (other->kind == part->kind && text_equal(other->name, part->name) && !text_equal(other->map, part->map))
            return true;
    return false;
}

static const char *subject_of(const struct comparison *comparison, const struct scene_part *part)
{
    struct arena *arena = comparison->arena;
    if (part->kind == PART_DRAW)
        return part->caller ? arena_printf(arena, "%s in %s", part->name, origin_describe(arena, part->caller))
                            : part->name;
    if (part->kind == PART_ELEMENT) {
        string_list path = text_split(arena, part->name, ">");
        return path.count > 2 ? arena_printf(arena, "%s>%s", path.items[path.count - 2] + 1, path.items[path.count - 1])
                              : part->name;
    }
    bool needs_map = part->map && is_shared_by_maps(comparison->after, part);
    return arena_printf(arena, "%s%s%s%s", part->kind == PART_SOURCE ? "source " : "", part->name,
                        needs_map ? " of " : "", needs_map ? part->map : "");
}

static void add_change(struct comparison *comparison, const struct scene_part *old, const struct scene_part *new,
                       string_list words, bool is_only_layout)
{
    struct arena *arena = comparison->arena;
    if (words.count > MAX_LISTED_FACTS + 1) {
        words.items[MAX_LISTED_FACTS] = arena_printf(arena, "and %zu more", words.count - MAX_LISTED_FACTS);
        words.count = MAX_LISTED_FACTS + 1;
    }
    if (words.count)
        *PUSH(arena, comparison->changes) = (struct part_change){old, new, subject_of(comparison, new ? new : old),
                                                                 text_join(arena, &words, ", "), is_only_layout};
}

static void compare_parts(struct comparison *comparison, const struct scene_part *old, const struct scene_part *new,
                          const char *reordering)
{
    struct arena *arena = comparison->arena;
    string_list words = {};
    if (old->is_hidden != new->is_hidden)
        *PUSH(arena, words) = new->is_hidden ? "hidden" : "no longer hidden";
    if (reordering)
        *PUSH(arena, words) = reordering;
    if (new->kind == PART_LAYER)
        add_difference(arena, &words, "type", old->type, new->type);
    add_facts(arena, &words, old, new);
    add_changed_file(comparison, &words, new->url);
    bool is_only_layout = new->kind == PART_ELEMENT && !words.count;
    if (is_only_layout)
        add_layout(arena, &words, old, new);
    add_change(comparison, old, new, words, is_only_layout);
}

/* One of `old` and `new` is null. What came or went with its map or with the element around it is left out. */
static void add_lone_part(struct comparison *comparison, const struct scene_part *old, const struct scene_part *new)
{
    const struct scene_part *part = new ? new : old;
    const struct scene *other = new ? comparison->before : comparison->after;
    if ((part->map && !scene_find(other, PART_CAMERA, part->map, "camera")) || part->kind == PART_SOURCE ||
        (part->kind == PART_ELEMENT && part->parent && !scene_find(other, PART_ELEMENT, nullptr, part->parent)))
        return;
    const char *noun = part->kind == PART_LAYER ? "layer" : part->kind == PART_DRAW ? "draw" : "element";
    const char *text = part->kind == PART_ELEMENT
                           ? (new ? "appeared" : "is no longer shown")
                           : arena_printf(comparison->arena, "%s %s", noun, new ? "added" : "removed");
    add_change(comparison, old, new, (string_list){&text, 1}, false);
}

/* A layer that is in both scenes, as the end of a sequence of layers that have kept their order. */
struct link {
    const struct scene_part *old, *new;
    size_t length, previous;
    bool stays;
};

/* The layers that are outside the longest sequence that has kept its order are the ones that moved. Gives the words for
 * each part of the new scene. */
static const char **find_reordering(const struct comparison *comparison)
{
    struct arena *arena = comparison->arena;
    const scene_part_list *parts = &comparison->after->parts;
    const char **words = NEW_ARRAY(arena, const char *, parts->count + 1);
    LIST(struct link) links = {};
    size_t end = 0;
    FOR_EACH (part, *parts) {
        struct link link = {part->kind == PART_LAYER ? scene_find(comparison->before, PART_LAYER, part->map, part->name)
                                                     : nullptr,
                            part, 1};
        if (!link.old || links.count == MAX_ORDERED_LAYERS)
            continue;
        FOR_EACH (earlier, links)
            if (earlier->old < link.old && earlier->length >= link.length)
                link = (struct link){link.old, part, earlier->length + 1, (size_t)(earlier - links.items)};
        end = links.count && links.items[end].length >= link.length ? end : links.count;
        *PUSH(arena, links) = link;
    }
    for (size_t left = links.count ? links.items[end].length : 0; left--; end = links.items[end].previous)
        links.items[end].stays = true;
    FOR_EACH (link, links) {
        const struct link *above = nullptr, *below = nullptr; /* the farthest that it has passed */
        FOR_EACH (other, links) {
            if (link->stays || !other->stays || !text_equal(other->new->map, link->new->map))
                continue;
            above = other < link && other->old > link->old ? other : above;
            below = !below && other > link && other->old < link->old ? other : below;
        }
        if (above || below)
            words[link->new - parts->items] =
                arena_printf(arena, "moved %s %s", above ? "above" : "below", (above ? above : below)->new->name);
    }
    return words;
}

typedef LIST(const struct scene_part *) part_refs;

static part_refs draws_of(struct arena *arena, const struct scene *scene)
{
    part_refs draws = {};
    FOR_EACH (part, scene->parts)
        if (part->kind == PART_DRAW)
            *PUSH(arena, draws) = part;
    return draws;
}

static bool are_alike(const struct scene_part *a, const struct scene_part *b)
{
    FOR_EACH (fact, a->facts) {
        const struct pair *other = FIND(b->facts, fact->name);
        if (!other || !text_equal(other->value, fact->value))
            return false;
    }
    return a->facts.count == b->facts.count && text_equal(a->name, b->name);
}

/* Draws have no names. Those that are alike cancel out, and the rest are paired in order if they are as many. */
static void compare_draws(struct comparison *comparison)
{
    part_refs old = draws_of(comparison->arena, comparison->before), new = {};
    part_refs all_new = draws_of(comparison->arena, comparison->after);
    FOR_EACH (draw, all_new) {
        size_t same = 0;
        while (same < old.count && !are_alike(old.items[same], *draw))
            same++;
        if (same == old.count)
            *PUSH(comparison->arena, new) = *draw;
        else
            memmove(old.items + same, old.items + same + 1, (--old.count - same) * sizeof *old.items);
    }
    for (size_t i = 0; i < old.count || i < new.count; i++) {
        if (old.count == new.count)
            compare_parts(comparison, old.items[i], new.items[i], nullptr);
        if (old.count != new.count && i < old.count)
            add_lone_part(comparison, old.items[i], nullptr);
        if (old.count != new.count && i < new.count)
            add_lone_part(comparison, nullptr, new.items[i]);
    }
}

part_change_list scene_changes(struct arena *arena, const struct scene *before, const struct scene *after,
                               const struct series *old, const struct series *new)
{
    struct comparison comparison = {arena, before, after, old, new};
    const char **reordering = find_reordering(&comparison);
    FOR_EACH (part, after->parts) {
        const struct scene_part *earlier = scene_find(before, part->kind, part->map, part->name);
        if (part->kind != PART_DRAW && earlier)
            compare_parts(&comparison, earlier, part, reordering[part - after->parts.items]);
        else if (part->kind != PART_DRAW)
            add_lone_part(&comparison, nullptr, part);
    }
    FOR_EACH (part, before->parts)
        if (part->kind != PART_DRAW && !scene_find(after, part->kind, part->map, part->name))
            add_lone_part(&comparison, part, nullptr);
    compare_draws(&comparison);
    return comparison.changes;
}
