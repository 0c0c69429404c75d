/* The syntax of routes, feeds and replay. */
#pragma once

#include "base/shape.h"
#include "model/scenario.h"

extern const struct shape route_shape, feed_shape, feed_file_shape, replay_shape;

/* Reads the scripts of the feeds that are kept in files. */
[[nodiscard]] bool network_load_feeds(struct arena *arena, const struct corpus *corpus, feed_list *feeds,
                                      struct error *error);
