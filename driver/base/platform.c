#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"

/* The value of the first line of /proc/cpuinfo that has the x86 or the Arm name. */
static const char *cpu_fact(struct arena *arena, const char *x86_name, const char *arm_name)
{
    const char *value = nullptr;
    FILE *file = fopen("/proc/cpuinfo", "re");
    for (char line[512]; file && !value && fgets(line, sizeof line, file);)
        if ((text_starts_with(line, x86_name) || text_starts_with(line, arm_name)) && strchr(line, ':'))
            value = text_trim(arena, strchr(line, ':') + 1);
    if (file)
        fclose(file);
    return text_or(value, "unknown");
}

struct host platform_host(struct arena *arena)
{
    struct utsname system = {};
    uname(&system);
    cpu_set_t cpus;
    return (struct host){
        .platform = "linux",
        .kernel_release = arena_strdup(arena, system.release),
        .architecture = arena_strdup(arena, system.machine),
        .cpu_model = cpu_fact(arena, "model name", "CPU part"),
        .cpu_vendor = cpu_fact(arena, "vendor_id", "CPU implementer"),
        .cpu_count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1,
        .memory_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
    };
}

bool platform_shared_memory_is_small(void)
{
    struct statvfs status;
    return access("/dev/shm", W_OK) != 0 || statvfs("/dev/shm", &status) != 0 ||
           status.f_bavail * status.f_frsize < 1024UL * MEGABYTE;
}

void platform_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void platform_pipe(int ends[2])
{
    if (pipe2(ends, O_CLOEXEC) != 0)
        ends[0] = ends[1] = -1;
}

/* npm's program is built against glibc 2.28, which has neither. They came with 2.29 and 2.34, and are null before. */
// NOLINTBEGIN(readability-redundant-declaration)
[[gnu::weak]] int posix_spawn_file_actions_addchdir_np(posix_spawn_file_actions_t *, const char *);
[[gnu::weak]] int posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t *, int);
// NOLINTEND(readability-redundant-declaration)

/* glibc passes over a descriptor that has been closed in the meantime. */
static void close_open_descriptors(posix_spawn_file_actions_t *actions, int first)
{
    struct arena *scratch = arena_new();
    string_list names = folder_list(scratch, "/proc/self/fd");
    FOR_EACH (name, names)
        if (strtol(*name, nullptr, 10) >= first)
            posix_spawn_file_actions_addclose(actions, (int)strtol(*name, nullptr, 10));
    arena_free(scratch);
}

int platform_prepare_spawn(posix_spawn_file_actions_t *actions, int fd_count, const char *folder)
{
    if (posix_spawn_file_actions_addclosefrom_np)
        posix_spawn_file_actions_addclosefrom_np(actions, fd_count);
    else
        close_open_descriptors(actions, fd_count);
    if (!folder)
        return 0;
    return posix_spawn_file_actions_addchdir_np ? posix_spawn_file_actions_addchdir_np(actions, folder) : ENOSYS;
}

static void close_folder(void *fd)
{
    close(*(int *)fd);
}

const char *platform_short_path(struct arena *arena, const char *folder)
{
    char self[16] = {}; /* not getpid's answer, if /proc is that of another namespace */
    int fd = readlink("/proc/self", self, sizeof self - 1) > 0 ? open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
    if (fd < 0)
        return folder;
    arena_defer(arena, close_folder, arena_copy(arena, &fd, sizeof fd));
    return arena_printf(arena, "/proc/%s/fd/%d", self, fd);
}

void *platform_alloc_large(struct arena *arena, size_t size)
{
    const size_t huge_page = 2 * (size_t)MEGABYTE, whole_pages = (size + huge_page - 1) / huge_page * huge_page;
    if (size < huge_page / 4)
        return arena_alloc(arena, size);
    char *memory = arena_alloc(arena, whole_pages + huge_page);
    memory += -(uintptr_t)memory % huge_page;
    madvise(memory, whole_pages, MADV_HUGEPAGE);
    return memory;
}

int platform_start_thread_elsewhere(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) == 0 && CPU_COUNT(&cpus) > 1) {
        CPU_CLR((size_t)sched_getcpu(), &cpus);
        pthread_attr_setaffinity_np(&attributes, sizeof cpus, &cpus);
    }
    int problem = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return problem;
}
