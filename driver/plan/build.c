#include "plan/build.h"

#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/git.h"
#include "base/path.h"
#include "base/process.h"
#include "base/stand_in.h"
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

/* Those of the mounts and the routes, as the corpus names them. */
static string_list served_folders(struct arena *arena, const struct corpus *corpus)
{
    string_list folders = {};
    bool has_page = false;
    FOR_EACH (scenario, corpus->scenarios) {
        has_page |= scenario->page != nullptr;
        FOR_EACH (route, scenario->settings.routes)
            if (scenario->page && route->folder && !FIND(folders, route->folder))
                *PUSH(arena, folders) = route->folder;
    }
    FOR_EACH (mount, corpus->mounts)
        if (has_page && !FIND(folders, mount->value))
            *PUSH(arena, folders) = mount->value;
    return folders;
}

/* What the revision's own corpus mounts in the place of this folder, which may have been renamed since. */
static const char *own_name(const struct build *build, const char *folder)
{
    FOR_EACH (mount, build->corpus->mounts) {
        const struct pair *own =
            build->own && text_equal(mount->value, folder) ? FIND(build->own->mounts, mount->name) : nullptr;
        if (own && *own->value != '/' && !strstr(own->value, VARIABLE_OPENING))
            return own->value;
    }
    return folder;
}

/* null if the revision has none. One that git does not track is for the build command to make: the checkout's would
 * hide a change of what is installed there. */
static const char *folder_of_revision(struct arena *arena, struct build *build, const struct corpus *local,
                                      const char *top, const char *folder)
{
    const char *given = corpus_path(arena, local, folder), *real = path_real(arena, given),
               *own = corpus_path(arena, build->corpus, own_name(build, folder));
    if (*folder != '/' && path_is_folder(own))
        return own;
    if (corpus_declares_shared(arena, local, folder) || (real && !path_below(top, real)))
        return given;
    struct error ignored;
    bool is_tracked = *text_or(git(arena, local->folder, &ignored, "ls-files", "--", folder, nullptr), "");
    bool came_later = build->own && !strstr(json_print(arena, build->own->json), json_quote(arena, folder));
    if (!is_tracked && !came_later && !build->problem)
        build->problem = arena_printf(arena,
                                      "it has no folder %s to serve. Make that with --build; or, if it is the same for "
                                      "every revision, list it in the corpus's \"data\" or give its absolute path",
                                      folder);
    return nullptr;
}

/* The same of a folder that replaces the corpus's root. */
static const char *folder_of_replacement(struct arena *arena, const struct corpus *corpus, const char *replacement,
                                         const char *folder)
{
    const char *given = corpus_path(arena, corpus, folder), *real = path_real(arena, given),
               *root = path_real(arena, corpus_path(arena, corpus, corpus->root)),
               *side = path_real(arena, replacement);
    if (*folder == '/' || !real || !root || !side)
        return given;
    const char *own = path_join(arena, side, path_relative(arena, root, real));
    /* What lies beside the root is the side's only if that is in a checkout of the same layout. */
    bool is_inside = path_below(root, real), same_layout = text_equal(path_name(root), path_name(side)) ||
                                                           text_equal(root, path_real(arena, corpus->folder));
    if ((is_inside || same_layout) && path_is_folder(own))
        return own;
    /* A root that holds the side is no build itself, and so has no files of the other side. */
    return is_inside && !path_below(root, side) && !corpus_declares_shared(arena, corpus, folder) ? nullptr : given;
}

static void open_folder(struct arena *arena, struct build *build)
{
    struct corpus *moved = arena_copy(arena, build->corpus, sizeof *moved);
    string_list folders = served_folders(arena, moved);
    FOR_EACH (folder, folders)
        *PUSH(arena, moved->moved_folders) =
            (struct pair){*folder, folder_of_replacement(arena, build->corpus, build->replacement, *folder)};
    build->corpus = moved;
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
    if (!path_is_folder(corpus_path(arena, moved, local->snapshots)))
        moved->snapshots = text_or(path_real(arena, corpus_path(arena, local, local->snapshots)), local->snapshots);
    struct error ignored;
    build->own =
        local->file ? corpus_skim(arena, path_join(arena, moved->folder, path_name(local->file)), &ignored) : nullptr;
    if (!build->problem && !path_is_folder(corpus_path(arena, moved, moved->root)))
        build->problem = arena_printf(arena, "it has no folder %s%s", moved->root,
                                      command ? "" : ": pass the command that makes it as --build");
    string_list folders = served_folders(arena, local);
    FOR_EACH (folder, folders)
        *PUSH(arena, moved->moved_folders) =
            (struct pair){*folder, folder_of_revision(arena, build, local, worktree->top, *folder)};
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
        if (!url_is_web(name))
            open_folder(arena, build);
        return build;
    }
    if (!(build->commit = build_resolve(arena, name, error)))
        return nullptr;
    progress(build->label, command ? "building" : "checking out");
    return open_revision(arena, build, command, error) ? build : nullptr;
}
