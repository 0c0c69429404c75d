/* Semantic Versioning 2.0.0. */
#pragma once

#include "base/list.h"

struct semver {
    string_list core;       /* major, minor and patch, of any length */
    string_list prerelease; /* empty for a release */
};

/* A leading "v" is allowed. Build metadata is checked and dropped. */
bool semver_parse(struct arena *arena, const char *text, struct semver *version);
/* Below, equal to or above 0, by precedence. */
int semver_compare(const struct semver *a, const struct semver *b);
