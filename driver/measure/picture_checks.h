/* Holds a scenario's pictures against each other, against the approved images and against a baseline's. Pictures
 * whose files have equal hashes are not decoded. Each comparison becomes a pixel_check of the result. */
#pragma once

#include "artifact/file_store.h"
#include "capture/image/diff.h"
#include "model/report.h"

/* `folder` is where the corpus keeps its approved images. */
[[nodiscard]] bool pixels_check_snapshots(struct file_store *files, struct result *result, const char *folder,
                                          const struct environment *environment, struct error *error);
/* `foreign`, if not null, says why the baseline's pixels may differ through no fault of the candidate. */
[[nodiscard]] bool pixels_check_baseline(struct file_store *files, struct result *result, const char *foreign,
                                         struct error *error);
/* Whether the timed samples show what the exact pass does. Only a difference becomes a check. */
[[nodiscard]] bool pixels_check_real_time(struct file_store *files, struct result *result, struct error *error);

/* Two pictures of the file store. */
[[nodiscard]] bool pixels_compare(struct file_store *files, const struct pixel_rules *rules,
                                  const struct picture *expected, const struct picture *actual,
                                  struct pixel_check *check, struct error *error);
/* Copies a diff's figures. */
void pixels_record(struct arena *arena, const struct diff *diff, struct pixel_check *check);
