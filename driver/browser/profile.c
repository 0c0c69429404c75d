#include "browser/profile.h"

#include <stdlib.h>
#include <string.h>
#include <sys/un.h>

#include "base/file.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/text.h"

static const char font_settings[] = {
#embed "driver/browser/fonts.conf" suffix(, 0)
};

/* A full browser makes this socket in its TMPDIR, and dies if the path is too long for one. */
constexpr size_t LONGEST_TMPDIR =
    sizeof((struct sockaddr_un){}.sun_path) - sizeof "/.org.chromium.Chromium.XXXXXX/SingletonSocket";

static bool write_font_settings(struct arena *arena, const char *path, struct error *error)
{
    /* fontconfig finds a name that is not a whole path in its own folders. */
    const char *given = text_or(getenv("FONTCONFIG_FILE"), "");
    const char *system =
        text_replace(arena, text_replace(arena, *given ? given : "fonts.conf", "&", "&amp;"), "<", "&lt;");
    return file_write_text(path, text_replace(arena, font_settings, "{system}", system), error);
}

const char *profile_make(struct arena *arena, string_list *environment, struct error *error)
{
    const char *profile = folder_scratch(arena, error);
    const char *fonts = profile ? path_join(arena, profile, "font-settings.conf") : nullptr;
    if (!profile || !write_font_settings(arena, fonts, error))
        return nullptr;
    *PUSH(arena, *environment) = arena_printf(arena, "FONTCONFIG_FILE=%s", fonts);
    /* Whatever the browser would leave in the home or temporary folder goes with the profile. */
    *PUSH(arena, *environment) = arena_printf(arena, "XDG_CONFIG_HOME=%s", profile);
    *PUSH(arena, *environment) = arena_printf(arena, "XDG_CACHE_HOME=%s", profile);
    *PUSH(arena, *environment) = arena_printf(
        arena, "TMPDIR=%s", strlen(profile) > LONGEST_TMPDIR ? platform_short_path(arena, profile) : profile);
    return profile;
}
