/* Places and cameras in a map's own terms. capture/probe/map-steps.js is the other half. */
#pragma once

#include "browser/input.h"
#include "measure/pacer.h"

/* Where a `lngLat` or a `feature` is in the viewport, once the map is still. */
[[nodiscard]] bool map_locate(struct pacer *pacer, const struct spot *spot, struct point *point, struct error *error);
/* What comes before a camera step's timed window: that there is a map which can show the view. */
[[nodiscard]] bool map_check_view(struct pacer *pacer, const struct map_view *view, struct error *error);
[[nodiscard]] bool map_show_view(struct page *page, const struct map_view *view, struct error *error);

/* Around a camera step of the exact pass: leaves out the pixels of the frames that nobody sees, where that is safe. */
[[nodiscard]] bool map_hide_frames(struct page *page, const struct step *step, struct error *error);
[[nodiscard]] bool map_show_frames(struct pacer *pacer, struct error *error);
