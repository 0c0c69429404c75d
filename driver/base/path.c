#include "base/path.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/text.h"

char *path_join(struct arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || text_equal(folder, "."))
        return arena_strdup(arena, name);
    return arena_printf(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

char *path_folder(struct arena *arena, const char *path)
{
    return arena_strdup(arena, dirname(arena_strdup(arena, path)));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_real(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return arena_strdup(arena, realpath(path, real));
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = text_equal(folder, "/") ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/'))
        return nullptr;
    return path + length + (path[length] == '/');
}

char *path_relative(struct arena *arena, const char *folder, const char *path)
{
    struct buffer way = {};
    for (; !path_below(folder, path); folder = path_folder(arena, folder))
        buffer_join(&way, "/", "..");
    const char *rest = path_below(folder, path);
    if (*rest || !way.length)
        buffer_join(&way, "/", *rest ? rest : ".");
    return buffer_finish(&way, arena);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_program(const char *path)
{
    return path_is_file(path) && access(path, X_OK) == 0;
}

char *path_of_program(struct arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return is_program(name) ? arena_strdup(arena, name) : nullptr;
    string_list folders = text_split(arena, text_or(getenv("PATH"), ""), ":");
    FOR_EACH (folder, folders) {
        char *path = arena_printf(arena, "%s/%s", *folder, name);
        if (is_program(path))
            return path;
    }
    return nullptr;
}
