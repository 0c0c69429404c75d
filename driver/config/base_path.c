#include "config/base_path.h"

#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "base/text.h"
#include "base/url.h"

#define SPACES " \t\r\n\f"

constexpr size_t LONGEST_PATH = 2000;

/* The decoded path in the tag's attribute, if it starts at the top of the page's own origin. Else null. */
static const char *path_in(struct arena *arena, const char *tag, const char *attribute)
{
    for (const char *at = tag; (at = strcasestr(at + 1, attribute));) {
        const char *value = at + strlen(attribute);
        value += strspn(value, SPACES);
        if (!strchr(SPACES, at[-1]) || *value++ != '=')
            continue;
        value += strspn(value, SPACES);
        bool is_quoted = *value == '"' || *value == '\'';
        value += is_quoted;
        size_t length = strcspn(value, is_quoted ? "\"'?#" : SPACES "?#");
        const char *path = *value == '/' && length <= LONGEST_PATH ? url_decode(arena, value, length) : nullptr;
        return path && !strstr(path, "//") && !strstr(path, "/.") && !path[text_valid_length(path, strlen(path))]
                   ? path
                   : nullptr;
    }
    return nullptr;
}

/* The least that must be cut off the path for the rest to be a file of the build, or null. */
static const char *prefix_of(struct arena *arena, const char *path, const char *root)
{
    for (const char *slash = path; slash; slash = strchr(slash + 1, '/'))
        if (path_is_file(arena_printf(arena, "%s%s", root, slash)))
            return arena_strndup(arena, path, (size_t)(slash - path) + 1);
    return nullptr;
}

static bool is_tag(const char *text, const char *opening)
{
    return strncasecmp(text, opening, strlen(opening)) == 0 && strspn(text + strlen(opening), SPACES);
}

const char *base_path_of(struct arena *arena, const char *html, const char *root)
{
    /* A link to an icon is often written by hand, and a script's address by the bundler. */
    const char *of_base = nullptr, *of_script = nullptr, *of_link = nullptr;
    for (const char *at = html; at && (at = strchr(at, '<'));) {
        if (text_starts_with(at, "<!--")) {
            at = strstr(at, "-->");
            continue;
        }
        const char *tag = arena_strndup(arena, at, 1 + strcspn(at + 1, "<>")), *path = nullptr;
        at += strlen(tag);
        if (!of_base && is_tag(tag, "<base") && (path = path_in(arena, tag, "href")))
            of_base = arena_strndup(arena, path, (size_t)(strrchr(path, '/') - path) + 1);
        else if (!of_script && is_tag(tag, "<script") && (path = path_in(arena, tag, "src")))
            of_script = prefix_of(arena, path, root);
        else if ((!of_link || !of_link[1]) && is_tag(tag, "<link") && (path = path_in(arena, tag, "href")))
            of_link = prefix_of(arena, path, root);
    }
    if (of_base && path_is_folder(arena_printf(arena, "%s%s", root, of_base)))
        of_base = "/";
    const char *found = text_or(of_script, text_or(of_base, of_link));
    return text_equal(found, "/") ? nullptr : found;
}
