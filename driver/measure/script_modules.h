/* Which of the user's files and which packages a build's scripts are made of. */
#pragma once

#include "measure/sample_log.h"
#include "model/series.h"
#include "network/site.h"

/* Adds those of a script, unless the series has them. Past MAX_MODULES, the smallest are left out. */
void script_modules_record(struct site *site, const struct sample_log *log, const char *url, struct series *series);
