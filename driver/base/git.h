/* git, as a child process without a shell. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Runs git in `folder` with the null-terminated arguments and returns its trimmed output, or null with git's own
 * complaint as an ERROR_INPUT. */
[[nodiscard]] [[gnu::sentinel]] const char *git(struct arena *arena, const char *folder, struct error *error, ...);
/* The full id of the commit that a revision names in the checkout around `folder`, or null. */
const char *git_commit(struct arena *arena, const char *folder, const char *revision);
/* Whether the first commit is the second, or comes before it, in the checkout around the working folder. */
bool git_is_ancestor(struct arena *arena, const char *ancestor, const char *descendant);
/* The commit that is checked out around `folder`, or null. */
const char *git_head(struct arena *arena, const char *folder);
/* Whether the checkout around the working folder lacks some of its history. */
bool git_is_shallow(struct arena *arena);
#define GIT_SHALLOW_REMEDY                                                                                             \
    "This clone is shallow: run `git fetch --unshallow --tags`, or give actions/checkout `fetch-depth: 0`."
