#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/text.h"

constexpr int OUTPUT_LIMIT = 16 * MEGABYTE;
constexpr int TAIL_BYTES = 1000;
constexpr int TAIL_LINES = 8;
constexpr int REAP_PATIENCE_MS = 2000;

/* The guard is a shell and not a fork of ours, so that `pkill framegate` does not kill it too. */
static char *const guard_arguments[] = {"/bin/sh", "-c", "trap '' INT TERM HUP; read -r _; kill -s KILL 0", nullptr};

/* Joins `group`, or leads a new one if it is 0. `fds` are stdin, stdout and stderr, where -1 is /dev/null, and the
 * channel, where -1 is none. */
static int spawn(pid_t *pid, pid_t group, char *const *arguments, char *const *environment, const char *folder,
                 const int fds[4])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        if (fds[i] < 0)
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, fds[i], i);
    }
    int fd_count = fds[3] < 0 ? 3 : 5;
    for (int i = 3; i < fd_count; i++)
        posix_spawn_file_actions_adddup2(&actions, fds[3], i);
    int problem = platform_prepare_spawn(&actions, fd_count, folder);

    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    if (!problem)
        problem = posix_spawnp(pid, arguments[0], &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

static char **terminated(struct arena *arena, const string_list *list)
{
    return memcpy(NEW_ARRAY(arena, char *, list->count + 1), list->items, list->count * sizeof(char *));
}

static char **environment_with(struct arena *arena, const string_list *additions)
{
    string_list all = {};
    for (char **entry = environ; *entry; entry++) {
        bool replaced = false;
        FOR_EACH (addition, *additions)
            replaced = replaced || strncmp(*entry, *addition, strcspn(*addition, "=") + 1) == 0;
        if (!replaced)
            *PUSH(arena, all) = *entry;
    }
    FOR_EACH (addition, *additions)
        *PUSH(arena, all) = *addition;
    *PUSH(arena, all) = nullptr;
    return (char **)all.items;
}

static void close_if_open(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void stop(void *subject)
{
    struct process *process = subject;
    if (process->group) {
        /* The guard is not reaped before this, so the group's number cannot have gone to someone else. */
        kill(-process->group, SIGKILL);
        double deadline_ms = clock_now_ms() + REAP_PATIENCE_MS;
        for (pid_t reaped; (reaped = waitpid(-process->group, nullptr, WNOHANG)) >= 0 && clock_now_ms() < deadline_ms;)
            if (!reaped)
                usleep(200);
    }
    close_if_open(&process->guard_pipe);
    close_if_open(&process->out_pipe);
    close_if_open(&process->err_pipe);
    close_if_open(&process->channel);
}

/* Opens a pipe, keeps one end in `kept`, and returns the other. */
static int open_pipe(int *kept, int kept_end)
{
    int ends[2] = {-1, -1};
    platform_pipe(ends);
    *kept = ends[kept_end];
    return ends[!kept_end];
}

/* The same for a pair of sockets. */
static int open_channel(int *kept)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    *kept = ends[0];
    return ends[1];
}

static struct process *start_guard(struct arena *arena, struct error *error)
{
    struct process *process = NEW(arena, struct process);
    *process = (struct process){.guard_pipe = -1, .out_pipe = -1, .err_pipe = -1, .channel = -1};
    arena_defer(arena, stop, process);
    platform_adopt_orphans();
    int fds[4] = {open_pipe(&process->guard_pipe, 1), -1, -1, -1};
    int problem = fds[0] < 0 ? errno : spawn(&process->group, 0, guard_arguments, environ, nullptr, fds);
    close_if_open(&fds[0]);
    if (!problem)
        return process;
    error_set(error, ERROR_MACHINE, "cannot start a process: %s", strerror(problem));
    return nullptr;
}

static bool start_child(struct arena *arena, struct process *process, const struct process_options *options,
                        struct error *error)
{
    int fds[4] = {-1, -1, -1, -1};
    const char *file = options->log ? options->log : options->output;
    fds[1] = file ? open(file, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : open_pipe(&process->out_pipe, 0);
    if (fds[1] >= 0)
        fds[2] = options->log ? fcntl(fds[1], F_DUPFD_CLOEXEC, 3) : open_pipe(&process->err_pipe, 0);
    if (fds[2] >= 0 && options->channel)
        fds[3] = open_channel(&process->channel);
    bool opened = fds[options->channel ? 3 : 2] >= 0;
    int problem = !opened ? errno
                          : spawn(&process->pid, process->group, terminated(arena, &options->arguments),
                                  environment_with(arena, &options->environment), options->folder, fds);
    for (size_t i = 0; i < COUNT_OF(fds); i++)
        close_if_open(&fds[i]);
    return !problem || fail(error, opened ? ERROR_SUBJECT : ERROR_MACHINE, "cannot start %s: %s",
                            options->arguments.items[0], strerror(problem));
}

struct process *process_start(struct arena *arena, const struct process_options *options, struct error *error)
{
    struct process *process = start_guard(arena, error);
    return process && start_child(arena, process, options, error) ? process : nullptr;
}

bool process_has_ended(struct process *process)
{
    process->ended = process->ended || waitpid(process->pid, &process->status, WNOHANG) != 0;
    return process->ended;
}

void process_ask_to_end(struct process *process, double patience_ms)
{
    kill(-process->group, SIGTERM);
    for (double deadline_ms = clock_now_ms() + patience_ms;
         !process_has_ended(process) && clock_now_ms() < deadline_ms;)
        usleep(1000);
}

const char *process_describe_end(struct arena *arena, int status)
{
    if (WIFSIGNALED(status))
        return arena_printf(arena, "was killed by signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    return arena_printf(arena, "exited with status %d", WEXITSTATUS(status));
}

static void end_lines_at_nuls(char *text, size_t length)
{
    for (size_t at = 0; at < length; at++)
        if (!text[at])
            text[at] = '\n';
}

/* Reads what has arrived within `wait_ms`, keeping the newest output. Returns whether anything had. */
static bool read_output(struct process *process, struct buffer outputs[2], int wait_ms)
{
    int *pipes[2] = {&process->out_pipe, &process->err_pipe};
    struct pollfd fds[2] = {{*pipes[0], POLLIN}, {*pipes[1], POLLIN}};
    if (poll(fds, 2, wait_ms) <= 0)
        return false;
    for (int i = 0; i < 2; i++) {
        if (!fds[i].revents)
            continue;
        char chunk[1 << 16];
        ssize_t got = read(fds[i].fd, chunk, sizeof chunk);
        if (got <= 0)
            close_if_open(pipes[i]);
        struct buffer *output = &outputs[i];
        if (output->length > 2 * (size_t)OUTPUT_LIMIT) {
            memmove(output->data, output->data + output->length - OUTPUT_LIMIT, OUTPUT_LIMIT);
            output->length = OUTPUT_LIMIT;
        }
        size_t length = got > 0 ? (size_t)got : 0;
        end_lines_at_nuls(chunk, length);
        buffer_add(output, chunk, length);
    }
    return true;
}

static bool follow(struct process *process, struct buffer outputs[2], double deadline_ms, struct error *error)
{
    while (!process_has_ended(process)) {
        if (!clock_within(deadline_ms, error))
            return false;
        /* The pipes close as the process ends, unless a descendant holds them: so look at it every millisecond. */
        if (process->out_pipe >= 0 || process->err_pipe >= 0)
            read_output(process, outputs, 1);
        else
            usleep(50);
    }
    return true;
}

bool process_run(struct arena *arena, const struct process_options *options, double limit_ms,
                 struct process_result *result, struct error *error)
{
    struct arena *scratch = arena_new();
    struct buffer outputs[2] = {{}};
    struct process *process = start_guard(scratch, error);
    double start_ms = clock_now_ms(), deadline_ms = start_ms + limit_ms;
    bool ok = process && start_child(scratch, process, options, error) && follow(process, outputs, deadline_ms, error);
    *result = (struct process_result){
        .status = ok ? process->status : -1, .duration_ms = clock_now_ms() - start_ms, limit_ms};
    if (ok) {
        kill(-process->group, SIGKILL);
        while (read_output(process, outputs, 0) && clock_now_ms() < deadline_ms)
            continue;
    }
    result->out = buffer_finish(&outputs[0], arena);
    result->err = buffer_finish(&outputs[1], arena);
    arena_free(scratch);
    return ok;
}

const char *process_output_tail(struct arena *arena, const char *output)
{
    output = text_trim(arena, output);
    const char *end = output + strlen(output), *start = end;
    /* Whole lines only: a line that was cut could show the end of a credential without its name. */
    for (int lines = 0; start > output && lines < TAIL_LINES; lines++) {
        const char *newline = memrchr(output, '\n', (size_t)(start - 1 - output));
        const char *line = newline ? newline + 1 : output;
        if (lines && end - line > TAIL_BYTES)
            break;
        start = line;
    }
    return *start ? start : "(no output)";
}

const char *process_describe_result(struct arena *arena, const char *command, const struct process_result *result)
{
    return arena_printf(arena, "`%s` %s. Its last output:\n%s", command,
                        result->status < 0 ? arena_printf(arena, "did not end within %.0f ms", result->limit_ms)
                                           : process_describe_end(arena, result->status),
                        process_output_tail(arena, *result->err ? result->err : result->out));
}

const char *process_log(struct arena *arena, const char *log)
{
    constexpr int KEPT_BYTES = 64 << 10;
    char *text = arena_alloc(arena, KEPT_BYTES + 1);
    FILE *file = fopen(log, "re");
    if (!file)
        return text;
    bool cut = fseek(file, -KEPT_BYTES, SEEK_END) == 0;
    size_t length = fread(text, 1, KEPT_BYTES, file);
    fclose(file);
    end_lines_at_nuls(text, length);
    return cut ? text + strcspn(text, "\n") : text;
}

const char *process_log_tail(struct arena *arena, const char *log)
{
    return process_output_tail(arena, process_log(arena, log));
}

string_list process_shell(struct arena *arena, const char *command_line)
{
    const char *arguments[] = {"/bin/sh", "-c", command_line};
    return (string_list){arena_copy(arena, arguments, sizeof arguments), COUNT_OF(arguments)};
}
