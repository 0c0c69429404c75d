#include "network/mounts.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"

const char *mounts_prefix(struct arena *arena, const char *prefix)
{
    string_list segments = text_split(arena, text_or(prefix, ""), "/");
    return segments.count ? arena_printf(arena, "/%s/", text_join(arena, &segments, "/")) : "/";
}

bool mounts_add(struct arena *arena, mount_list *mounts, const char *prefix, const char *folder, struct error *error)
{
    const char *real = path_real(arena, folder);
    if (!real || !path_is_folder(real))
        return fail(error, ERROR_INPUT, "there is no folder %s to serve", folder);
    *PUSH(arena, *mounts) = (struct mount){mounts_prefix(arena, prefix), real};
    return true;
}

/* The dotfiles that are made to be served: Zarr's metadata, and /.well-known/. */
static bool is_hidden(const char *name)
{
    static const char *const public[] = {".zarray", ".zattrs", ".zgroup", ".zmetadata", ".well-known"};
    size_t length = strcspn(name, "/");
    for (size_t i = 0; i < COUNT_OF(public); i++)
        if (length == strlen(public[i]) && text_starts_with(name, public[i]))
            return false;
    return *name == '.';
}

static bool has_hidden_name(const char *path)
{
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        if (is_hidden(slash + 1))
            return true;
    return false;
}

/* A link may lead through a dot folder, as pnpm's do, but not to a dotfile or out of the mounts. */
static bool may_serve(const mount_list *mounts, const char *real)
{
    FOR_EACH (mount, *mounts) {
        const char *below = path_below(mount->folder, real);
        if (below && !is_hidden(path_name(below)))
            return true;
    }
    return false;
}

const char *mounts_resolve(struct arena *arena, const mount_list *mounts, const char *url_path)
{
    const char *as_folder = arena_printf(arena, "%s/", url_path);
    const struct mount *best = nullptr;
    FOR_EACH (mount, *mounts)
        if (text_starts_with(as_folder, mount->prefix) && (!best || strlen(mount->prefix) >= strlen(best->prefix)))
            best = mount;
    const char *rest = best ? url_path + strlen(best->prefix) - 1 : nullptr;
    if (!rest || has_hidden_name(rest))
        return nullptr;
    const char *real = path_real(arena, arena_printf(arena, "%s%s", best->folder, rest));
    return real && may_serve(mounts, real) ? real : nullptr;
}

const char *mounts_find_file(struct arena *arena, const mount_list *mounts, const char *url_path)
{
    return mounts_resolve(arena, mounts,
                          text_ends_with(url_path, "/") ? arena_printf(arena, "%sindex.html", url_path) : url_path);
}
