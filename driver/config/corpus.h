/* From a command line's target to a corpus that is ready to run. */
#pragma once

#include "base/shape.h"
#include "model/scenario.h"

#define DEFAULT_CORPUS "framegate.json"

/* `target` is a corpus file, an HTML file with any ?query, a folder or a URL. */
[[nodiscard]] struct corpus *corpus_open(struct arena *arena, const char *target, struct error *error);
/* The corpus that stands for an HTML file, a folder or a URL, with its paths relative to the working folder. */
[[nodiscard]] cJSON *corpus_json_for(struct arena *arena, const char *target, struct error *error);
/* `root` may be null. */
cJSON *corpus_json_of_page(struct arena *arena, const char *id, const char *root, const char *page);
/* `name` is for messages, and `folder` is what the corpus's paths are relative to. */
[[nodiscard]] struct corpus *corpus_from_json(struct arena *arena, const cJSON *json, const char *name,
                                              const char *folder, struct error *error);
/* Checks the syntax only: reads neither the environment nor any other file. */
[[nodiscard]] struct corpus *corpus_skim(struct arena *arena, const char *path, struct error *error);
/* Whether a mounted or routed folder is said to be the same for every build: by an absolute path, or in `data`. */
bool corpus_declares_shared(struct arena *arena, const struct corpus *corpus, const char *folder);
