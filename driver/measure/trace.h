/* The untimed pass of --trace: a Chrome trace, a CPU profile and a filmstrip. */
#pragma once

#include "artifact/file_store.h"
#include "browser/tab.h"
#include "measure/sample_log.h"
#include "model/report.h"

struct tracer *tracer_new(struct arena *arena, struct tab *tab, const struct sample_log *log);
[[nodiscard]] bool tracer_start(struct tracer *tracer, struct error *error);
void tracer_observe(struct tracer *tracer, struct arena *scratch, const struct event *event);
/* Stores its files, and names them in `trace`. `origin_at` is where the filmstrip's times start. */
[[nodiscard]] bool tracer_finish(struct tracer *tracer, double origin_at, struct file_store *files, struct trace *trace,
                                 struct error *error);
