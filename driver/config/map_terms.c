#include "config/map_terms.h"

#include <math.h>

static bool check_feature(struct reader *reader, const cJSON *json, void *value)
{
    const struct map_feature *feature = value;
    if (feature->where && !cJSON_IsObject(feature->where))
        return reader_fail(reader, "where", "expected properties and their values, such as {\"name\": \"Depot\"}");
    const cJSON *member = nullptr;
    cJSON_ArrayForEach (member, feature->where)
        if (!cJSON_IsString(member) && !cJSON_IsNumber(member) && !cJSON_IsBool(member))
            return reader_fail(reader, "where", "\"%s\" must be a string, a number, true or false", member->string);
    return feature->layer || feature->where || reader_fail(reader, nullptr, "give \"layer\", \"where\" or both");
}

static const struct field feature_fields[] = {
    {FIELD("layer", STRING, map_feature, layer), "The layer's id; by default any layer."},
    {FIELD("where", JSON, map_feature, where), "Properties that the feature must have, with their values."},
};
const struct shape map_feature_shape = {SHAPE("feature", map_feature, feature_fields), .check = check_feature};

bool check_latitudes(struct reader *reader, const char *key, const number_list *numbers)
{
    for (size_t i = 1; i < numbers->count; i += 2)
        if (fabs(numbers->items[i]) > 90)
            return reader_fail(reader, key, "%g is no latitude; the longitude comes first", numbers->items[i]);
    return true;
}

static bool check_view(struct reader *reader, const cJSON *json, void *value)
{
    const struct map_view *view = value;
    bool has_place = view->center.count || !isnan(view->zoom);
    if (view->bounds.count && has_place)
        return reader_fail(reader, "bounds", "this stands in place of \"center\" and \"zoom\"");
    if (view->bounds.count && view->bounds.items[1] >= view->bounds.items[3])
        return reader_fail(reader, "bounds", "expected [west, south, east, north], with south below north");
    if (!view->bounds.count && !has_place && isnan(view->bearing) && isnan(view->pitch))
        return reader_fail(reader, nullptr, "give at least one of center, zoom, bearing, pitch and bounds");
    return check_latitudes(reader, "center", &view->center) && check_latitudes(reader, "bounds", &view->bounds);
}

static const struct field view_fields[] = {
    {FIELD("center", NUMBER, map_view, center), "[longitude, latitude].", FIELD_LIST, .length = 2, .sparse = true},
    {FIELD("zoom", NUMBER, map_view, zoom), "As the map's library counts it.", .initial = NAN, .min = -30, .max = 30},
    {FIELD("bearing", NUMBER, map_view, bearing), "The direction that is up, in degrees clockwise from north.",
     .initial = NAN, .min = -360, .max = 360},
    {FIELD("pitch", NUMBER, map_view, pitch), "Degrees from straight down.", .initial = NAN, .max = 180},
    {FIELD("bounds", NUMBER, map_view, bounds), "[west, south, east, north], to be fitted into the map.", FIELD_LIST,
     .length = 4, .sparse = true},
    {FIELD("map", STRING, map_view, map), MAP_SELECTOR_HELP},
};
const struct shape map_view_shape = {SHAPE("view", map_view, view_fields), .check = check_view};

static const struct field stop_fields[] = {{FIELD(nullptr, OBJECT, tour_stop, view), .shape = &map_view_shape}};
const struct shape tour_stop_shape = {SHAPE("tourStop", tour_stop, stop_fields)};

void expand_tours(struct arena *arena, step_list *steps)
{
    step_list expanded = {};
    FOR_EACH (step, *steps) {
        if (step->kind != STEP_TOUR)
            *PUSH(arena, expanded) = *step;
        FOR_EACH (stop, step->tour) {
            *PUSH(arena, expanded) = (struct step){STEP_CAMERA, .view = &stop->view};
            *PUSH(arena, expanded) = (struct step){STEP_SNAPSHOT, .text = stop->name};
        }
    }
    *steps = expanded;
}
