/* A scenario's `matrix`: one scenario for each combination of the settings that it lists. */
#pragma once

#include "base/shape.h"
#include "model/scenario.h"

/* Reads an object of settings over those that the scenario has, and checks the result. */
typedef bool combination_reader(struct reader *reader, const cJSON *settings, struct scenario *scenario);

/* Puts the combinations in the place of each scenario that has a matrix. The first setting varies most slowly. */
bool matrix_expand(struct reader *reader, struct corpus *corpus, combination_reader *read);
