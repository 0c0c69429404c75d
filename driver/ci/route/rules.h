/* From changed paths to jobs, and from the jobs' results to a verdict. */
#pragma once

#include "ci/route/route.h"

/* The names of the classes that the paths fall into, in the order of their first path. */
string_list route_classify(struct arena *arena, const struct route_rules *rules, const changed_paths *changes);
/* Sets the plan's jobs and their order from its classes. False if the rules lack one of those. */
bool route_select(struct arena *arena, const struct route_rules *rules, struct route_plan *plan);
/* The plan is for `head` and follows from the rules, each selected job passed, and each other job was skipped. */
struct checklist route_verify(struct arena *arena, const struct route_rules *rules, const struct route_plan *plan,
                              const char *head, const pair_list *results);
