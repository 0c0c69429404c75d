#include "ci/route/changes.h"

#include <string.h>

#include "base/file.h"
#include "base/git.h"
#include "base/path.h"
#include "base/text.h"
#include "ci/route/rules.h"

constexpr int LISTING_LIMIT = 512 * MEGABYTE;

/* Each entry is ":OLD_MODE NEW_MODE ...", a NUL, the path and a NUL. Without rename detection, both names appear. */
static bool list_changes(struct arena *arena, const struct route_plan *plan, changed_paths *changes,
                         struct error *error)
{
    const char *scratch = folder_scratch(arena, error),
               *file = scratch ? path_join(arena, scratch, "changes") : nullptr;
    struct bytes listing;
    if (!file ||
        !git(arena, ".", error, "diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none",
             arena_printf(arena, "--output=%s", file), plan->from, plan->head, nullptr) ||
        !file_read(arena, file, LISTING_LIMIT, &listing, error))
        return false;
    const char *end = (char *)listing.data + listing.length;
    for (const char *modes = (char *)listing.data, *path; modes < end && (path = modes + strlen(modes) + 1) < end;
         modes = path + strlen(path) + 1)
        *PUSH(arena, *changes) = (struct changed_path){path, strstr(modes, "100755 ") != nullptr};
    return true;
}

/* The head before this push, if it passed on this very branch and this one builds on it. */
static const char *passed_previous(struct arena *arena, const struct route_request *request, const char *head)
{
    static const char heads[] = "refs/heads/";
    const char *branch =
        text_starts_with(text_or(request->ref, ""), heads) ? request->ref + strlen(heads) : request->branch;
    const char *previous =
        request->previous && request->runs && branch ? git_commit(arena, ".", request->previous) : nullptr;
    const struct workflow_run *run =
        previous ? workflow_runs_newest(request->runs, (struct workflow_run){previous, branch, request->event})
                 : nullptr;
    return run && text_equal(run->conclusion, "success") && git_is_ancestor(arena, previous, head) ? previous : nullptr;
}

/* Gives the reason, and sets `from` unless everything is to run. */
static const char *choose_start(struct arena *arena, const struct route_request *request, struct route_plan *plan)
{
    struct error ignored;
    bool is_pull = text_equal(request->event, "pull_request");
    if (text_starts_with(text_or(request->ref, ""), "refs/tags/"))
        return "a tag runs everything";
    if (!is_pull && !text_equal(request->event, "push"))
        return "a run that is neither a push nor a pull request runs everything";
    if (git_is_shallow(arena))
        return "the clone is shallow, so everything runs";
    if ((plan->from = passed_previous(arena, request, plan->head)))
        return "compared with the previous head, which passed";
    const char *base = is_pull && request->base ? git_commit(arena, ".", request->base) : nullptr;
    if (base && (plan->from = git(arena, ".", &ignored, "merge-base", base, plan->head, nullptr)))
        return "compared with the pull request's base";
    return is_pull ? "the base is not given or not in the history, so everything runs"
                   : "no earlier head is known to have passed, so everything runs";
}

struct route_plan *plan_route(struct arena *arena, const struct route_rules *rules, const struct route_request *request,
                              struct error *error)
{
    struct route_plan *plan = NEW(arena, struct route_plan);
    const char *head = text_or(request->head, "HEAD");
    *plan = (struct route_plan){GATE_SCHEMA_VERSION, rules->sha256, .head = git_commit(arena, ".", head)};
    plan->reason =
        plan->head ? choose_start(arena, request, plan) : "the head is not in the history, so everything runs";
    changed_paths changes = {};
    if (plan->from && !list_changes(arena, plan, &changes, error))
        return nullptr;
    if (plan->from && !changes.count)
        plan->reason = "no path changed, so everything runs";
    plan->changed_count = (int)changes.count;
    plan->classes = route_classify(arena, rules, &changes);
    if (!plan->classes.count)
        *PUSH(arena, plan->classes) = CLASS_EVERYTHING;
    route_select(arena, rules, plan);
    return plan;
}
