#include "base/thread_watch.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/list.h"

struct member {
    pid_t pid;
    clockid_t clock;
    DIR *threads;
    pid_t busy_thread; /* the last that was found runnable, which it most likely still is */
};

struct thread_watch {
    struct arena *arena;
    pid_t group;
    LIST(struct member) members;
    long long cpu_ns, ended_cpu_ns; /* of the members at the last look, and of those that have ended */
};

static void close_members(void *subject)
{
    const struct thread_watch *watch = subject;
    FOR_EACH (member, watch->members)
        closedir(member->threads);
}

struct thread_watch *thread_watch_new(struct arena *arena, pid_t group)
{
    struct thread_watch *watch = NEW(arena, struct thread_watch);
    *watch = (struct thread_watch){arena, group};
    arena_defer(arena, close_members, watch);
    return watch;
}

/* 0 at the end of the folder. */
static pid_t next_id(DIR *folder)
{
    for (const struct dirent *entry; (entry = readdir(folder));) {
        pid_t id = (pid_t)strtol(entry->d_name, nullptr, 10);
        if (id)
            return id;
    }
    return 0;
}

static struct member *find_member(const struct thread_watch *watch, pid_t pid)
{
    FOR_EACH (member, watch->members)
        if (member->pid == pid)
            return member;
    return nullptr;
}

static void add_new_members(struct thread_watch *watch)
{
    DIR *all = opendir("/proc");
    if (!all)
        return;
    for (struct member member = {}; (member.pid = next_id(all));) {
        char path[32];
        snprintf(path, sizeof path, "/proc/%d/task", member.pid);
        if (getpgid(member.pid) == watch->group && !find_member(watch, member.pid) &&
            clock_getcpuclockid(member.pid, &member.clock) == 0 && (member.threads = opendir(path)))
            *PUSH(watch->arena, watch->members) = member;
    }
    closedir(all);
}

/* Reads the members' CPU clocks, and drops the members that have ended. Returns whether anything had changed. */
static bool has_run(struct thread_watch *watch)
{
    long long total_ns = 0;
    size_t kept = 0;
    FOR_EACH (member, watch->members) {
        struct timespec time;
        if (clock_gettime(member->clock, &time) != 0) {
            closedir(member->threads);
            continue;
        }
        total_ns += time.tv_sec * 1'000'000'000LL + time.tv_nsec;
        watch->members.items[kept++] = *member;
    }
    watch->members.count = kept;
    bool changed = total_ns != watch->cpu_ns;
    if (total_ns < watch->cpu_ns)
        watch->ended_cpu_ns += watch->cpu_ns - total_ns;
    watch->cpu_ns = total_ns;
    return changed;
}

constexpr int LINE_BYTES = 96;

/* The start of one of a thread's files; empty if the thread has ended. */
static void read_thread(const struct member *member, pid_t thread, const char *name, char line[static LINE_BYTES])
{
    snprintf(line, LINE_BYTES, "%d/%s", thread, name);
    int folder = dirfd(member->threads), file = folder < 0 ? -1 : openat(folder, line, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, line, LINE_BYTES - 1);
    line[length > 0 ? length : 0] = '\0';
    if (file >= 0)
        close(file);
}

static bool is_runnable(const struct member *member, pid_t thread)
{
    char line[LINE_BYTES];
    read_thread(member, thread, "stat", line);
    const char *name_end = strrchr(line, ')');
    return name_end && (name_end[2] == 'R' || name_end[2] == 'D');
}

static bool is_still_busy(struct member *member)
{
    if (member->busy_thread && !is_runnable(member, member->busy_thread))
        member->busy_thread = 0;
    return member->busy_thread;
}

static bool has_runnable_thread(struct member *member)
{
    rewinddir(member->threads);
    while ((member->busy_thread = next_id(member->threads)) && !is_runnable(member, member->busy_thread))
        continue;
    return member->busy_thread;
}

bool thread_watch_sees(struct thread_watch *watch, pid_t process)
{
    add_new_members(watch);
    const struct member *member = find_member(watch, process);
    char line[LINE_BYTES] = "";
    if (member)
        read_thread(member, process, "schedstat", line);
    return strtoll(line, nullptr, 10) > 0;
}

void thread_watch_mark(struct thread_watch *watch)
{
    has_run(watch);
}

/* Work can pass from a thread that has not been looked at to one that has. The first has then run, which the second
 * reading of the clocks shows. */
bool thread_watch_is_idle(struct thread_watch *watch)
{
    if (has_run(watch))
        return false;
    FOR_EACH (member, watch->members)
        if (is_still_busy(member))
            return false;
    /* The youngest processes are the page's own. */
    for (size_t i = watch->members.count; i--;)
        if (has_runnable_thread(&watch->members.items[i]))
            return false;
    add_new_members(watch);
    return !has_run(watch);
}

double thread_watch_cpu_ms(const struct thread_watch *watch)
{
    return (double)(watch->cpu_ns + watch->ended_cpu_ns) / 1e6;
}

struct thread_times thread_watch_times(struct thread_watch *watch)
{
    struct thread_times times = {};
    add_new_members(watch);
    FOR_EACH (member, watch->members) {
        rewinddir(member->threads);
        for (pid_t thread; (thread = next_id(member->threads));) {
            char line[LINE_BYTES], *rest = nullptr;
            read_thread(member, thread, "schedstat", line);
            times.running_ms += (double)strtoll(line, &rest, 10) / 1e6;
            times.waiting_ms += (double)strtoll(rest, nullptr, 10) / 1e6;
        }
    }
    return times;
}
