#include "model/scene.h"

#include "base/text.h"

const char *drawer_key(struct arena *arena, const struct drawer *drawer)
{
    if (drawer->layer)
        return arena_printf(arena, "layer %s", drawer->layer);
    /* A place in minified code is another in the next build. */
    bool is_named = drawer->caller && !drawer->caller->is_minified;
    return arena_printf(arena, "call %s %s %s", text_or(drawer->call, ""), is_named ? drawer->caller->function : "",
                        is_named ? drawer->caller->file : "");
}

static const char *const part_kind_names[] = {"camera", "style", "source", "layer", "draw", "element", nullptr};

static const struct field part_fields[] = {
    {FIELD("kind", ENUM, scene_part, kind), .choices = part_kind_names, .required = true},
    {FIELD("name", STRING, scene_part, name), .required = true},
    {FIELD("map", STRING, scene_part, map), "The map that it belongs to."},
    {FIELD("type", STRING, scene_part, type), "A layer's type, or an element's tag."},
    {FIELD("parent", STRING, scene_part, parent), "A layer's source, or the element around an element."},
    {FIELD("url", STRING, scene_part, url), "Where its data come from. * stands for what varies."},
    {FIELD("hidden", BOOL, scene_part, is_hidden), .sparse = true},
    {FIELD("placed", BOOL, scene_part, is_placed), "A layer's boxes are known.", .sparse = true},
    {FIELD("boxes", OBJECT, scene_part, boxes), "They cover what it paints.", FIELD_LIST, &box_shape, .sparse = true},
    {FIELD("facts", STRING, scene_part, facts), "Its properties, as text.", FIELD_MAP, .sparse = true},
    {FIELD("caller", POINTER, scene_part, caller), "Of a draw.", .shape = &origin_shape},
};
static const struct shape part_shape = {SHAPE("scenePart", scene_part, part_fields)};

static const struct field scene_fields[] = {
    {FIELD("imageSha256", STRING, scene, image_sha256), "Of the PNG file that it describes."},
    {FIELD("parts", OBJECT, scene, parts), "A map's layers are in order, from the bottom up.", FIELD_LIST, &part_shape},
};
const struct shape scene_shape = {SHAPE("scene", scene, scene_fields)};

static const struct field drawer_fields[] = {
    {FIELD("layer", STRING, drawer, layer), "A layer of a map."},
    {FIELD("call", STRING, drawer, call), "On a page without a known map, a WebGL method."},
    {FIELD("caller", POINTER, drawer, caller), "The function that it was called from.", .shape = &origin_shape},
    {FIELD("counts", NUMBER, drawer, counts), nullptr, FIELD_MAP},
};
const struct shape drawer_shape = {SHAPE("drawer", drawer, drawer_fields)};
