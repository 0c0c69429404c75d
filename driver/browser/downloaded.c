#include "browser/downloaded.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

/* A download is STORE/BUILD/PLATFORM/PROGRAM, and the names of its builds differ only in their versions. */
struct store {
    const char *folder, *build_prefix;
    const char *programs; /* separated by spaces */
    bool is_headless;
};

static const char *variable_or(const char *name, const char *fallback)
{
    return *text_or(getenv(name), "") ? getenv(name) : fallback;
}

static const char *program_of_build(struct arena *arena, const struct store *store, const char *build)
{
    string_list platforms = folder_list(arena, build), programs = text_split(arena, store->programs, " ");
    FOR_EACH (platform, platforms) {
        FOR_EACH (program, programs) {
            const char *path = path_of_program(arena, arena_printf(arena, "%s/%s/%s", build, *platform, *program));
            if (path)
                return path;
        }
    }
    return nullptr;
}

static const char *newest_in(struct arena *arena, const struct store *store)
{
    const char *newest = "", *found = nullptr;
    string_list builds = folder_list(arena, store->folder);
    FOR_EACH (build, builds) {
        const char *program = text_starts_with(*build, store->build_prefix) && strverscmp(*build, newest) > 0
                                  ? program_of_build(arena, store, path_join(arena, store->folder, *build))
                                  : nullptr;
        if (program) {
            newest = *build;
            found = program;
        }
    }
    return found;
}

const char *downloaded_browser(struct arena *arena, bool needs_window)
{
    const char *cache = arena_printf(arena, "%s/.cache", variable_or("HOME", ""));
    const char *playwright = variable_or("PLAYWRIGHT_BROWSERS_PATH",
                                         path_join(arena, variable_or("XDG_CACHE_HOME", cache), "ms-playwright"));
    if (text_equal(playwright, "0"))
        playwright = "node_modules/playwright-core/.local-browsers";
    const char *puppeteer = variable_or("PUPPETEER_CACHE_DIR", path_join(arena, cache, "puppeteer"));
    const struct store stores[] = {
        {playwright, "chromium_headless_shell-", "chrome-headless-shell headless_shell", true},
        {playwright, "chromium-", "chrome"},
        {path_join(arena, puppeteer, "chrome-headless-shell"), "linux", "chrome-headless-shell", true},
        {path_join(arena, puppeteer, "chrome"), "linux", "chrome"},
    };
    const char *found = nullptr;
    for (size_t i = 0; !found && i < COUNT_OF(stores); i++)
        found = needs_window && stores[i].is_headless ? nullptr : newest_in(arena, &stores[i]);
    return found;
}
