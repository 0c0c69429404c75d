#include "cli/console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "artifact/terminal.h"
#include "artifact/views.h"
#include "base/path.h"
#include "base/text.h"
#include "ci/summary.h"

static bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && !text_equal(getenv("TERM"), "dumb");
}

static void clear_progress(void)
{
    if (is_terminal(stderr))
        fputs("\r\033[K", stderr);
}

/* CI systems take these for commands wherever they begin a line of the log, and the last two anywhere. */
static void print_defused(struct arena *arena, FILE *stream, const char *text)
{
    text = text_replace(arena, text_replace(arena, text, "##[", "# #["), "##vso[", "# #vso[");
    for (size_t length; *text; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        fprintf(stream, "%s%.*s", text_starts_with(text + strspn(text, " "), "::") ? "|" : "", (int)length, text);
    }
}

static void print_lines(struct arena *arena, FILE *stream, const char *text)
{
    clear_progress();
    if (*text == '\n')
        fputs("\n", stream);
    string_list lines = text_split(arena, redact_text(arena, nullptr, text), "\n");
    FOR_EACH (line, lines)
        print_defused(arena, stream,
                      arena_printf(arena, "%s%s\n", line == lines.items ? "" : "  | ", text_printable(arena, *line)));
}

enum exit_code console_error(const struct error *error)
{
    struct arena *arena = arena_new();
    print_lines(arena, stderr, arena_printf(arena, "framegate: %s", error->message));
    arena_free(arena);
    return error->kind == ERROR_INPUT ? EXIT_USAGE : error->kind == ERROR_MACHINE ? EXIT_MACHINE : EXIT_FAILED;
}

void console_say(const char *format, ...)
{
    struct arena *arena = arena_new();
    va_list arguments;
    va_start(arguments, format);
    print_lines(arena, stdout, arena_vprintf(arena, format, arguments));
    va_end(arguments);
    arena_free(arena);
}

void console_progress(const char *scenario_id, const char *activity)
{
    struct arena *arena = arena_new();
    clear_progress();
    fprintf(stderr, "%s: %s%s", text_printable(arena, scenario_id), text_printable(arena, activity),
            is_terminal(stderr) && !text_ends_with(activity, "\n") ? "" : "\n");
    arena_free(arena);
}

static void append_step_summary(struct arena *arena, const char *markdown)
{
    const char *path = text_or(getenv("GITHUB_STEP_SUMMARY"), "");
    FILE *file = *path ? fopen(path, "ae") : nullptr;
    if (file)
        fprintf(file, "%s\n", markdown);
    if (*path && (!file || fclose(file) != 0))
        print_lines(arena, stderr, arena_printf(arena, "framegate: cannot append to GITHUB_STEP_SUMMARY, %s", path));
}

enum exit_code console_report(const struct report *report, const char *folder)
{
    struct arena *arena = arena_new();
    clear_progress();
    print_defused(arena, stdout,
                  terminal_view(arena, report, is_terminal(stdout) && !*text_or(getenv("NO_COLOR"), "")));
    console_say("report: %s/report.html", folder);
    append_step_summary(arena, markdown_view(arena, report));
    arena_free(arena);
    return report->level == LEVEL_FAILURE        ? EXIT_FAILED
           : report->level == LEVEL_NOT_COMPARED ? EXIT_NOT_COMPARED
                                                 : EXIT_PASS;
}

static enum exit_code print_trouble(const struct job *job, const struct error *trouble)
{
    struct error shown;
    error_set(&shown, trouble->kind, "%s", redact_text(job->arena, &job->corpus->secrets, trouble->message));
    return console_error(&shown);
}

enum exit_code console_finish_job(struct job *job, bool planned, const struct error *trouble)
{
    /* Bad input that stopped the run before its first sample leaves nothing to report. */
    if (!planned && trouble->kind == ERROR_INPUT && !job->report->results.count)
        return print_trouble(job, trouble);
    struct error error;
    if (!job_finish(job, planned ? nullptr : trouble, &error))
        return console_error(&error);
    return planned ? console_report(job->report, job->options.output) : print_trouble(job, trouble);
}

enum exit_code console_checklist(const struct checklist *checklist, FILE *stream, bool strict)
{
    struct arena *arena = arena_new();
    FOR_EACH (check, checklist->checks)
        print_lines(arena, stream,
                    arena_printf(arena, "%-8s %s: %s", check_status_names[check->status], check->name, check->detail));
    print_lines(arena, stream, arena_printf(arena, "%s: %s", checklist->format, check_status_names[checklist->status]));
    append_step_summary(arena, markdown_checklist(arena, checklist));
    arena_free(arena);
    return checklist->status == STATUS_FAILED || (strict && checklist->status == STATUS_SKIPPED) ? EXIT_FAILED
                                                                                                 : EXIT_PASS;
}

const char *console_begin_gate(const struct options *options, const char *name, struct error *error)
{
    const char *path = path_join(options->arena, text_or(options->job.output, "."), name);
    return gate_file_claim(options->arena, path, error) ? path : nullptr;
}

enum exit_code console_finish_gate(const struct options *options, const struct gate_file *file)
{
    struct error error;
    if (!gate_file_write(options->arena, file, &error))
        return console_error(&error);
    enum exit_code code = console_checklist(file->report, stdout, options->job.strict);
    console_say("report: %s", file->path);
    return code;
}
