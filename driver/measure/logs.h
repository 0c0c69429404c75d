/* Errors that the browser reports: the console, exceptions, its own log. Also dialogs. */
#pragma once

#include "measure/visit.h"

void logs_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                  const cJSON *params);
/* A nested worker's exception is thrown again, as null, in the worker that started it; either may arrive first. */
void logs_drop_echoes(struct sample *sample);
