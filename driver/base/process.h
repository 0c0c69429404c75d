/* Child processes that cannot outlive us. Each runs in a process group of its own, beside a guard that kills the
 * group when our end of a pipe closes: when the child is stopped, and also when we are killed. */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

struct process_options {
    string_list arguments;   /* the first is looked up in PATH; no shell is involved */
    const char *folder;      /* the working folder, or null for ours */
    string_list environment; /* NAME=value, on top of ours */
    const char *log;         /* if set, a file that takes stdout and stderr; else process_run captures them */
    const char *output;      /* if set, a file that takes stdout alone */
    bool channel;            /* gives it one end of a stream socket, as both descriptors 3 and 4 */
};

struct process {
    pid_t pid, group;
    int guard_pipe, out_pipe, err_pipe;
    int channel; /* our end, or -1 */
    bool ended;
    int status; /* as from waitpid, once it has ended */
};

/* Starts a process that is stopped, with all its descendants, when the arena is freed. Needs `options->log`. */
[[nodiscard]] struct process *process_start(struct arena *arena, const struct process_options *options,
                                            struct error *error);
bool process_has_ended(struct process *process);
/* Asks the whole group to end, and waits a little for the process to do so. */
void process_ask_to_end(struct process *process, double patience_ms);
/* Such as "exited with status 1" or "was killed by signal 9 (Killed)". */
const char *process_describe_end(struct arena *arena, int status);

struct process_result {
    int status;            /* 0 for success */
    const char *out, *err; /* the last 16 MB of each */
    double duration_ms, limit_ms;
};

/* Runs a process to its end. Failing to start and passing the limit are errors; a bad exit status is not. */
[[nodiscard]] bool process_run(struct arena *arena, const struct process_options *options, double limit_ms,
                               struct process_result *result, struct error *error);

/* Such as "`make` exited with status 2", with its last output. A `status` of -1 means that it timed out. */
const char *process_describe_result(struct arena *arena, const char *command, const struct process_result *result);
/* The whole lines of the last 64 kB of a log. */
const char *process_log(struct arena *arena, const char *log);
/* The last few lines of a program's output, for an error message. */
const char *process_output_tail(struct arena *arena, const char *output);
const char *process_log_tail(struct arena *arena, const char *log);

/* The arguments that run a command line in the shell. */
string_list process_shell(struct arena *arena, const char *command_line);
