/* The parts of steps that speak of a map: features, views and tours. */
#pragma once

#include "base/shape.h"
#include "model/scenario.h"

extern const struct shape map_feature_shape, map_view_shape, tour_stop_shape;

#define MAP_SELECTOR_HELP "On a page with several maps, a selector of the one that is meant."

/* Fails at `key` unless every second number, from the second on, is a latitude. */
bool check_latitudes(struct reader *reader, const char *key, const number_list *numbers);
/* Puts a camera step and a snapshot step for each of its views in the place of each tour. */
void expand_tours(struct arena *arena, step_list *steps);
