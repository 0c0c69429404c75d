#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"

static const char scratch_prefix[] = "framegate-run-";

static bool read_open_file(struct arena *arena, int fd, size_t limit, struct bytes *contents, struct error *error)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return fail(error, ERROR_INPUT, "it is not a file");
    size_t size = (size_t)status.st_size;
    if (size > limit)
        return fail(error, ERROR_INPUT, "it is larger than the limit of %zu MB", limit / MEGABYTE);
    *contents = (struct bytes){arena_alloc(arena, size + 1), 0};
    for (ssize_t got = 1; got && contents->length < size; contents->length += (size_t)got)
        if ((got = read(fd, contents->data + contents->length, size - contents->length)) < 0)
            return fail(error, ERROR_INPUT, "%s", strerror(errno));
    return true;
}

bool file_read(struct arena *arena, const char *path, size_t limit, struct bytes *contents, struct error *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return fail(error, ERROR_INPUT, "cannot read %s: %s", path, strerror(errno));
    bool ok = read_open_file(arena, fd, limit, contents, error);
    close(fd);
    return ok || fail(error, ERROR_INPUT, "cannot read %s: %s", path, error->message);
}

static bool fail_to_write(const char *path, struct error *error)
{
    bool machine = errno == ENOSPC || errno == EDQUOT || errno == EIO || errno == EFBIG;
    return fail(error, machine ? ERROR_MACHINE : ERROR_INPUT, "cannot write %s: %s", path, strerror(errno));
}

/* The bytes, and then the parts. */
static bool write_new_file(const char *path, const text_parts *parts, const void *data, size_t length)
{
    FILE *file = fopen(path, "wbxe");
    if (!file)
        return false;
    bool complete = fwrite(data, 1, length, file) == length;
    FOR_EACH (part, *parts)
        complete = complete && fputs(*part, file) >= 0;
    return fclose(file) == 0 && complete;
}

static bool take_place_of(const char *new_file, const char *path)
{
    struct stat old;
    if (stat(path, &old) == 0)
        chmod(new_file, old.st_mode & 0777);
    return rename(new_file, path) == 0;
}

static bool replace_file(const char *path, const text_parts *parts, const void *data, size_t length,
                         struct error *error)
{
    static atomic_uint serial;
    if (access(path, F_OK) == 0 && !path_is_file(path))
        return fail(error, ERROR_INPUT, "cannot write %s: something other than a plain file is there", path);
    struct arena *arena = arena_new();
    const char *folder = path_folder(arena, path);
    const char *unfinished = arena_printf(arena, "%s/" FILE_UNFINISHED_PREFIX "%d-%u", folder, getpid(), serial++);
    bool ok = folder_make(folder, error);
    unlink(unfinished);
    if (ok && !(write_new_file(unfinished, parts, data, length) && take_place_of(unfinished, path))) {
        ok = fail_to_write(path, error);
        unlink(unfinished);
    }
    arena_free(arena);
    return ok;
}

bool file_write(const char *path, const void *data, size_t length, struct error *error)
{
    return replace_file(path, &(text_parts){}, data, length, error);
}

bool file_write_parts(const char *path, const text_parts *parts, struct error *error)
{
    return replace_file(path, parts, "", 0, error);
}

bool file_write_text(const char *path, const char *text, struct error *error)
{
    return file_write(path, text, strlen(text), error);
}

bool file_remove(const char *path, struct error *error)
{
    return !path_is_file(path) || unlink(path) == 0 ||
           fail(error, ERROR_INPUT, "cannot remove %s: %s", path, strerror(errno));
}

bool file_is_unfinished(const char *name)
{
    return text_starts_with(name, FILE_UNFINISHED_PREFIX);
}

bool folder_make(const char *path, struct error *error)
{
    if (path_is_folder(path))
        return true;
    struct arena *arena = arena_new();
    const char *parent = path_folder(arena, path);
    bool ok = text_equal(parent, path) || folder_make(parent, error);
    arena_free(arena);
    return ok && (mkdir(path, 0777) == 0 || path_is_folder(path) || fail_to_write(path, error));
}

string_list folder_list(struct arena *arena, const char *path)
{
    string_list names = {};
    DIR *folder = opendir(path);
    if (!folder)
        return names;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            *PUSH(arena, names) = arena_strdup(arena, entry->d_name);
    closedir(folder);
    SORT_BY_NAME(names);
    return names;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 32, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static void close_lock(void *fd)
{
    close(*(int *)fd);
}

bool folder_lock(struct arena *arena, const char *path)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return false;
    arena_defer(arena, close_lock, arena_copy(arena, &fd, sizeof fd));
    return flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/* A scratch folder is locked for as long as its run lives, so one that can be locked was abandoned. */
static void remove_abandoned(const char *parent)
{
    struct arena *arena = arena_new();
    string_list names = folder_list(arena, parent);
    FOR_EACH (name, names) {
        if (!text_starts_with(*name, scratch_prefix) || strlen(*name) != strlen(scratch_prefix) + strlen("XXXXXX"))
            continue;
        struct stat status;
        const char *path = path_join(arena, parent, *name);
        bool ours = lstat(path, &status) == 0 && status.st_uid == geteuid() && status.st_mode == (S_IFDIR | 0700);
        if (ours && folder_lock(arena, path))
            folder_remove(path);
    }
    arena_free(arena);
}

static void remove_scratch(void *path)
{
    folder_remove(path);
}

const char *folder_scratch(struct arena *arena, struct error *error)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = "/tmp";
    remove_abandoned(parent);
    /* Another run may take the folder for an abandoned one in the moment before it is locked. */
    for (int attempt = 0; attempt < 8; attempt++) {
        char *path = arena_printf(arena, "%s/%sXXXXXX", parent, scratch_prefix);
        if (!mkdtemp(path))
            break;
        if (folder_lock(arena, path) && (path = path_real(arena, path))) {
            arena_defer(arena, remove_scratch, path);
            return path;
        }
    }
    error_set(error, ERROR_MACHINE, "cannot make a temporary folder in %s: %s", parent, strerror(errno));
    return nullptr;
}
