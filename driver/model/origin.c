#include "model/origin.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/url.h"

constexpr int MAX_DIGITS = 9;

const char *origin_describe(struct arena *arena, const struct origin *origin)
{
    const char *file = *origin->file ? origin->file : "a script without a URL";
    const char *place = !origin->line    ? file
                        : origin->column ? arena_printf(arena, "%s:%d:%d", file, origin->line, origin->column)
                                         : arena_printf(arena, "%s:%d", file, origin->line);
    return *origin->function ? arena_printf(arena, "%s (%s)", origin->function, place) : place;
}

bool origin_is_same(const struct origin *a, const struct origin *b)
{
    return text_equal(a->function, b->function) && text_equal(a->file, b->file) && a->is_minified == b->is_minified &&
           (!a->is_minified || (a->line == b->line && a->column == b->column));
}

/* Cuts ":123" off the end. 0 if there is none. */
static int take_number(char *text)
{
    char *colon = strrchr(text, ':');
    size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
    if (!digits || digits > MAX_DIGITS || colon[1 + digits])
        return 0;
    *colon = '\0';
    return (int)strtol(colon + 1, nullptr, 10);
}

bool origin_parse(struct arena *arena, const char *frame, struct origin *origin)
{
    char *text = text_trim(arena, frame);
    text += text_starts_with(text, "at ") && text[3] != '(' ? strlen("at ") : 0;
    text += text_starts_with(text, "async ") ? strlen("async ") : 0;
    char *bracket = *text == '(' ? text : strstr(text, " ("), *place = text;
    *origin = (struct origin){""};
    if (bracket && text_ends_with(text, ")")) {
        place = strchr(bracket, '(') + 1;
        text[strlen(text) - 1] = '\0';
        *bracket = '\0';
        origin->function = text;
    }
    int last = take_number(place), first = last ? take_number(place) : 0;
    origin->file = place;
    origin->line = first ? first : last;
    origin->column = first ? last : 0;
    origin->is_minified = origin->column;
    return origin->line;
}

bool origin_of_user(struct arena *arena, const string_list *stack, struct origin *origin)
{
    FOR_EACH (frame, *stack)
        if (origin_parse(arena, *frame, origin) && !package_of(arena, origin->file))
            return true;
    return false;
}

/* As CDNs have it: .../maplibre-gl@5.0.0/... or .../@deck.gl/core@9.0.0/... */
static const char *package_on_cdn(struct arena *arena, const char *url)
{
    string_list parts = text_split(arena, url, "/");
    for (size_t i = 2; i < parts.count; i++) {
        const char *part = parts.items[i], *scope = parts.items[i - 1], *at = strchr(part + 1, '@');
        if (at && isdigit((unsigned char)at[1]))
            return arena_printf(arena, "%s%s%.*s", *scope == '@' ? scope : "", *scope == '@' ? "/" : "",
                                (int)(at - part), part);
    }
    return nullptr;
}

const char *package_of(struct arena *arena, const char *file)
{
    if (text_equal(file, BUNDLER_CODE))
        return BUNDLER_CODE;
    const char *name = nullptr;
    for (const char *at = file; (at = strstr(at, "node_modules/"));)
        name = at += strlen("node_modules/");
    if (!name)
        return url_is_web(file) ? package_on_cdn(arena, file) : nullptr;
    size_t length = strcspn(name, "/");
    length += *name == '@' && name[length] ? 1 + strcspn(name + length + 1, "/") : 0;
    return arena_strndup(arena, name, length);
}

static const struct field origin_fields[] = {
    {FIELD("name", STRING, origin, function), "Through the source map, if there is one.", .required = true},
    {FIELD("file", STRING, origin, file), "The source; without a source map, the script's URL.", .required = true},
    {FIELD("line", INT, origin, line), "The busiest.", .sparse = true},
    {FIELD("column", INT, origin, column), "Only in minified code.", .sparse = true},
    {FIELD("minified", BOOL, origin, is_minified), .sparse = true},
};
const struct shape origin_shape = {SHAPE("origin", origin, origin_fields)};

static const struct field module_fields[] = {
    {FIELD("name", STRING, module, name), "A source file or a package; without a source map, the script's URL.",
     .required = true},
    {FIELD("script", STRING, module, script), .required = true},
    {FIELD("bytes", NUMBER, module, bytes), "How much of the script it makes."},
    {FIELD("package", BOOL, module, is_package), .sparse = true},
    {FIELD("version", STRING, module, version)},
    {FIELD("contentHash", STRING, module, content_hash), "Changes when its source does."},
    {FIELD("filesHash", STRING, module, files_hash), "Changes when other files of the package are used."},
    {FIELD("mapProblem", STRING, module, map_problem), "Why a minified script could not be mapped."},
};
const struct shape module_shape = {SHAPE("module", module, module_fields)};
