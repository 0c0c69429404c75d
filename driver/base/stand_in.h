/* What takes the place of a secret. */
#pragma once

#include "base/arena.h"

#define STAND_IN "[redacted]"
#define VARIABLE_OPENING "${env:"

/* `redacted-` and a few digits of the value's hash, so that data keeps different values apart. Too few to give it away.
 */
const char *stand_in_for_data(struct arena *arena, const char *value, size_t length);
/* ${env:NAME}, which stands for any value; or with a fingerprint ${env:NAME:1a2b}, which stands for one. */
const char *stand_in_for_variable(struct arena *arena, const char *name, const char *fingerprint);

/* The length of the stand-in with which the text begins, or 0. */
size_t stand_in_length(const char *text);
/* Whether `redacted` could have been made of `text`. An anonymous stand-in hides none of the `delimiters`. */
bool stand_in_matches(const char *redacted, const char *text, const char *delimiters);
