#include "ci/score/collector.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"

constexpr int RECORD_LIMIT = 512 * MEGABYTE;

#define OUTPUT_VARIABLE "FRAMEGATE_OUTPUT"

/* Differs whenever the file has been written. */
static const char *version_of(struct arena *arena, const char *path)
{
    struct stat status;
    return stat(path, &status)
               ? nullptr
               : arena_printf(arena, "%lu %ld %ld", status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

/* The shell gets the path in a variable, so that no character in it means anything. */
static const char *with_variable(struct arena *arena, const char *line)
{
    static const char *const forms[] = {"'" OUTPUT_MARK "'", "\"" OUTPUT_MARK "\"", OUTPUT_MARK};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        line = text_replace(arena, line, forms[i], "\"$" OUTPUT_VARIABLE "\"");
    return line;
}

bool collector_run(struct arena *arena, const struct collector *collector, const char *folder,
                   struct collected *collected, struct error *error)
{
    const char *scratch = folder_scratch(arena, error);
    if (!scratch)
        return false;
    const struct command_line *command = &collector->command;
    const char *line = text_or(command->shell, text_join(arena, &command->words, " "));
    const char *path =
        collector->file ? path_join(arena, folder, collector->file) : path_join(arena, scratch, "output");
    struct process_options options = {.folder = folder,
                                      .output = collector->file || strstr(line, OUTPUT_MARK) ? nullptr : path};
    *PUSH(arena, options.environment) =
        arena_printf(arena, OUTPUT_VARIABLE "=%s", text_or(path_real(arena, path), path));
    FOR_EACH (word, command->words)
        *PUSH(arena, options.arguments) =
            command->shell ? with_variable(arena, *word) : text_replace(arena, *word, OUTPUT_MARK, path);
    const char *before = version_of(arena, path);
    struct process_result result;
    bool ended = process_run(arena, &options, collector->timeout_seconds * 1000.0, &result, error);
    const char *ending = process_describe_result(arena, line, &result);
    if (!ended)
        return error->kind == ERROR_DEADLINE && fail(error, ERROR_SUBJECT, "%s", ending);
    *collected = (struct collected){text_or(collector->file, "its output"), .failure = result.status ? ending : nullptr,
                                    .killed = WIFSIGNALED(result.status) || WEXITSTATUS(result.status) > 128};
    if (text_equal(before, version_of(arena, path)))
        return fail(error, ERROR_SUBJECT, "it did not write %s: %s", text_or(collector->file, OUTPUT_MARK), ending);
    return file_read(arena, path, RECORD_LIMIT, &collected->record, error);
}
