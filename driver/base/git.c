#include "base/git.h"

#include "base/clock.h"
#include "base/process.h"
#include "base/text.h"

constexpr int GIT_TIMEOUT_MS = 600000;

const char *git(struct arena *arena, const char *folder, struct error *error, ...)
{
    struct process_options options = {.folder = folder};
    *PUSH(arena, options.arguments) = "git";
    *PUSH(arena, options.environment) = "GIT_TERMINAL_PROMPT=0";
    va_list arguments;
    va_start(arguments, error);
    for (const char *argument; (argument = va_arg(arguments, const char *));)
        *PUSH(arena, options.arguments) = argument;
    va_end(arguments);

    struct process_result result;
    if (!process_run(arena, &options, GIT_TIMEOUT_MS, &result, error)) {
        if (error_is_subjects(error))
            error_set(error, ERROR_MACHINE, "git: %s", error->message);
        return nullptr;
    }
    if (result.status == 0)
        return text_trim(arena, result.out);
    error_set(error, ERROR_INPUT, "`%s` failed: %s", text_join(arena, &options.arguments, " "),
              process_output_tail(arena, result.err));
    return nullptr;
}

const char *git_commit(struct arena *arena, const char *folder, const char *revision)
{
    struct error ignored;
    return git(arena, folder, &ignored, "rev-parse", "--verify", "--quiet", "--end-of-options",
               arena_printf(arena, "%s^{commit}", revision), nullptr);
}

bool git_is_ancestor(struct arena *arena, const char *ancestor, const char *descendant)
{
    struct error ignored;
    return git(arena, ".", &ignored, "merge-base", "--is-ancestor", ancestor, descendant, nullptr) != nullptr;
}

const char *git_head(struct arena *arena, const char *folder)
{
    return git_commit(arena, folder, "HEAD");
}

bool git_is_shallow(struct arena *arena)
{
    struct error ignored;
    return text_equal(git(arena, ".", &ignored, "rev-parse", "--is-shallow-repository", nullptr), "true");
}
