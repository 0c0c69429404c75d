/* Every call that only Linux offers. A port starts here; the rest is POSIX and GNU string functions. */
#pragma once

#include <pthread.h>
#include <spawn.h>

#include "base/arena.h"

#define PLATFORM_LIBCURL "libcurl.so.4"

struct host {
    const char *platform, *kernel_release, *architecture, *cpu_model, *cpu_vendor;
    int cpu_count; /* those that this process may use */
    double memory_bytes;
};

struct host platform_host(struct arena *arena);
/* Whether shared memory is too small for a browser, as in a container with default settings. */
bool platform_shared_memory_is_small(void);
/* Makes our orphaned descendants our children, so that we can wait until they are gone. */
void platform_adopt_orphans(void);
/* A pipe that children do not inherit. Both ends are -1 if it fails. */
void platform_pipe(int ends[2]);
/* Has the child start in `folder` (if not null), with no descriptor beyond the first `fd_count`. Gives 0 or an errno.
 */
[[nodiscard]] int platform_prepare_spawn(posix_spawn_file_actions_t *actions, int fd_count, const char *folder);
/* A short name for a folder, which our children can use until the arena is freed. Failing that, its own name. */
const char *platform_short_path(struct arena *arena, const char *folder);
/* Zeroed memory in huge pages where the kernel has them: touching an image's small pages costs as much as decoding it.
 */
void *platform_alloc_large(struct arena *arena, size_t size);
/* pthread_create, on another CPU if there is one. Left alone, a new thread may wait milliseconds behind its parent. */
int platform_start_thread_elsewhere(pthread_t *thread, void *(*run)(void *), void *argument);
