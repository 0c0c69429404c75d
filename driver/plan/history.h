/* The latest sound result of each scenario, over runs that each took only some of them. */
#pragma once

#include "artifact/stored_artifact.h"

struct history;

[[nodiscard]] struct history *history_new(struct arena *arena, struct error *error);
/* Takes the results of an artifact, with copies of their pictures. A broken scenario keeps its earlier result. */
[[nodiscard]] bool history_add(struct history *history, const char *artifact, struct error *error);
/* A baseline with those scenarios, which lasts until the next history_add; null if it has none of them. */
struct stored *history_baseline(const struct history *history, struct arena *arena, const string_list *ids);
