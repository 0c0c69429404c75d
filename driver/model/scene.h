/* What a picture was made of, and who a pass's WebGL work was done for. */
#pragma once

#include "model/box_shape.h"
#include "model/metric.h"
#include "model/origin.h"

enum part_kind : int { PART_CAMERA, PART_STYLE, PART_SOURCE, PART_LAYER, PART_DRAW, PART_ELEMENT };

struct scene_part {
    const char *name;
    enum part_kind kind;
    const char *map;    /* the one that it belongs to, or null */
    const char *type;   /* a layer's type or an element's tag; may be null */
    const char *parent; /* a layer's source, or the element around an element; may be null */
    const char *url;    /* where its data come from, with * for what varies; may be null */
    bool is_hidden;
    bool is_placed; /* of a layer: the boxes are known */
    box_list boxes; /* they cover what it paints, in the picture's pixels */
    pair_list facts;
    struct origin *caller;
};
typedef LIST(struct scene_part) scene_part_list;

/* The layers of a map are in order, from the bottom up. */
struct scene {
    const char *image_sha256;
    scene_part_list parts;
};

constexpr int SCENE_FILE_LIMIT = 1 << 20;
#define SCENE_EXTENSION "scene.json"

/* Where an artifact's scenes can be had, for code that does no I/O of its own. */
struct scene_files {
    const char *folder;
    const struct scene *(*read)(struct arena *arena, const char *folder, const char *path, struct error *error);
};

/* A layer, or a GL call in one function. */
struct drawer {
    const char *layer, *call; /* one is null */
    struct origin *caller;
    metric_list counts;
};
typedef LIST(struct drawer) drawer_list;

/* Of a pass. */
constexpr int MAX_DRAWERS = 300;

/* Equal for the same drawer in two builds. */
const char *drawer_key(struct arena *arena, const struct drawer *drawer);

extern const struct shape scene_shape, drawer_shape;
