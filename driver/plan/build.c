#include "plan/build.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/git.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "base/url.h"
#include "config/corpus.h"

constexpr int BUILD_TIMEOUT_MS = 3600000;

struct worktree {
    const char *top;  /* of the user's checkout */
    const char *path; /* its counterpart */
};

const char *build_resolve(struct arena *arena, const char *revision, struct error *error)
{
    const char *commit = git_commit(arena, ".", revision);
    if (!commit && !git(arena, ".", error, "rev-parse", "--git-dir", nullptr))
        error_set(error, error->kind, "\"%s\" is not a folder, a URL or a git revision: %s", revision, error->message);
    else if (!commit)
        error_set(error, ERROR_INPUT, "\"%s\" is not a folder, a URL or a git revision%s", revision,
                  git_is_shallow(arena) ? ". " GIT_SHALLOW_REMEDY : "");
    return commit;
}

static void remove_worktree(void *subject)
{
    const struct worktree *worktree = subject;
    struct arena *scratch = arena_new();
    struct error ignored;
    folder_remove(worktree->path);
    interrupt_defer(true);
    (void)git(scratch, worktree->top, &ignored, "worktree", "remove", "--force", "--force", worktree->path, nullptr);
    interrupt_defer(false);
    arena_free(scratch);
}

static struct worktree *add_worktree(struct arena *arena, const char *commit, struct error *error)
{
    struct worktree *worktree = NEW(arena, struct worktree);
    const char *scratch = folder_scratch(arena, error);
    if (!scratch || !(worktree->top = git(arena, ".", error, "rev-parse", "--show-toplevel", nullptr)))
        return nullptr;
    worktree->path = path_join(arena, scratch, path_name(worktree->top));
    arena_defer(arena, remove_worktree, worktree);
    if (!git(arena, ".", error, "-c", "core.hooksPath=/dev/null", "worktree", "add", "--quiet", "--detach",
             worktree->path, commit, nullptr))
        return nullptr;
    return worktree;
}

/* The worktree's counterpart of a folder of the checkout, made if it is not tracked. */
static const char *counterpart(struct arena *arena, const struct worktree *worktree, const char *folder,
                               struct error *error)
{
    const char *below = path_below(worktree->top, text_or(path_real(arena, folder), ""));
    if (!below) {
        error_set(error, ERROR_INPUT, "%s is outside the git checkout %s, so no revision has it", folder,
                  worktree->top);
        return nullptr;
    }
    const char *path = path_join(arena, worktree->path, below);
    return folder_make(path, error) ? path : nullptr;
}

static bool run_build(struct arena *arena, struct build *build, const char *folder, const char *command,
                      struct error *error)
{
    struct process_result result;
    if (!process_run(arena, &(struct process_options){process_shell(arena, command), folder}, BUILD_TIMEOUT_MS, &result,
                     error) &&
        error->kind != ERROR_DEADLINE)
        return false;
    if (result.status)
        build->problem = redact_text(arena, &build->corpus->secrets, process_describe_result(arena, command, &result));
    return true;
}

/* A folder that git does not track and the build did not make, such as a tile store, is the checkout's. */
static const char *or_untracked(struct arena *arena, const struct corpus *local, const struct corpus *moved,
                                const char *folder)
{
    return path_is_folder(corpus_path(arena, moved, folder))
               ? folder
               : text_or(path_real(arena, corpus_path(arena, local, folder)), folder);
}

static void keep_untracked_folders(struct arena *arena, const struct corpus *local, struct corpus *moved)
{
    moved->snapshots = or_untracked(arena, local, moved, local->snapshots);
    moved->mounts = (pair_list){};
    FOR_EACH (mount, local->mounts)
        *PUSH(arena, moved->mounts) = (struct pair){mount->name, or_untracked(arena, local, moved, mount->value)};
}

static bool open_revision(struct arena *arena, struct build *build, const char *command, struct error *error)
{
    const struct corpus *local = build->corpus;
    struct corpus *moved = arena_copy(arena, local, sizeof *local);
    if (*local->root == '/')
        return fail(error, ERROR_INPUT, "%s: $.root: an absolute path would be the same for every revision",
                    text_or(local->file, local->id));
    const struct worktree *worktree = add_worktree(arena, build->commit, error);
    const char *here = worktree ? counterpart(arena, worktree, ".", error) : nullptr;
    if (!here || !(moved->folder = counterpart(arena, worktree, local->folder, error)) ||
        (command && !run_build(arena, build, here, command, error)))
        return false;
    build->corpus = moved;
    keep_untracked_folders(arena, local, moved);
    struct error ignored;
    build->own =
        local->file ? corpus_skim(arena, path_join(arena, moved->folder, path_name(local->file)), &ignored) : nullptr;
    if (!build->problem && !path_is_folder(corpus_path(arena, moved, moved->root)))
        build->problem = arena_printf(arena, "it has no folder %s%s", moved->root,
                                      command ? "" : ": pass the command that makes it as --build");
    return true;
}

struct build *build_open(struct arena *arena, const struct corpus *corpus, struct pair side, const char *command,
                         void (*progress)(const char *subject, const char *activity), struct error *error)
{
    const char *name = side.value;
    struct build *build = NEW(arena, struct build);
    *build = (struct build){redact_text(arena, &corpus->secrets, side.name), .corpus = corpus};
    if (url_is_web(name) || path_is_folder(name)) {
        build->replacement = name;
        return build;
    }
    if (!(build->commit = build_resolve(arena, name, error)))
        return nullptr;
    progress(build->label, command ? "building" : "checking out");
    return open_revision(arena, build, command, error) ? build : nullptr;
}
