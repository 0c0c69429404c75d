/* Changing a JSON file that a person keeps, so that the change is small to review. */
#pragma once

#include "base/json.h"

/* Merges the object `patch` into `text`, which must be a valid JSON object: objects are merged, other values replaced
 * and new members added at the end. Every other byte stays. */
char *json_edit(struct arena *arena, const char *text, const cJSON *patch);
