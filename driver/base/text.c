#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdint.h>
#include <string.h>

#include "base/buffer.h"

static const char replacement_character[] = "\xef\xbf\xbd";

bool text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

const char *text_or(const char *text, const char *fallback)
{
    return text ? text : fallback;
}

int text_index(const char *const *choices, const char *text)
{
    for (int i = 0; choices[i]; i++)
        if (text_equal(choices[i], text))
            return i;
    return -1;
}

bool text_matches(const char *text, const char *pattern)
{
    while (*pattern) {
        size_t length = strcspn(pattern, "*");
        text = memmem(text, strlen(text), pattern, length);
        if (!text)
            return false;
        text += length;
        pattern += length + (pattern[length] == '*');
    }
    return true;
}

bool text_matches_any(const char *text, const string_list *patterns)
{
    FOR_EACH (pattern, *patterns)
        if (text_matches(text, *pattern))
            return true;
    return false;
}

bool text_is_globbed(const char *text, const string_list *patterns)
{
    FOR_EACH (pattern, *patterns)
        if (fnmatch(*pattern, text, 0) == 0)
            return true;
    return false;
}

char *text_after_mark(char *text)
{
    return text + (text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t text_distance(const char *a, const char *b)
{
    constexpr int LONGEST = 64;
    size_t row[LONGEST + 1], a_length = strnlen(a, LONGEST), b_length = strnlen(b, LONGEST);
    for (size_t j = 0; j <= LONGEST; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            size_t changed = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]));
            diagonal = row[j + 1];
            row[j + 1] = smaller(changed, smaller(row[j], diagonal) + 1);
        }
    }
    return row[b_length];
}

const char *text_nearest(const string_list *candidates, const char *text)
{
    const char *nearest = "";
    size_t least = SIZE_MAX;
    FOR_EACH (candidate, *candidates) {
        size_t distance = text_starts_with(*candidate, text) ? 1 : text_distance(*candidate, text);
        if (distance < least) {
            least = distance;
            nearest = *candidate;
        }
    }
    return nearest;
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

char *text_replace(struct arena *arena, const char *text, const char *old, const char *replacement)
{
    struct buffer out = {};
    for (const char *found; *old && (found = strstr(text, old)); text = found + strlen(old)) {
        buffer_add(&out, text, (size_t)(found - text));
        buffer_puts(&out, replacement);
    }
    buffer_puts(&out, text);
    return buffer_finish(&out, arena);
}

char *text_join(struct arena *arena, const string_list *parts, const char *separator)
{
    struct buffer out = {};
    FOR_EACH (part, *parts)
        buffer_join(&out, separator, *part);
    return buffer_finish(&out, arena);
}

string_list text_split(struct arena *arena, const char *text, const char *separators)
{
    string_list parts = {};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        *PUSH(arena, parts) = arena_strndup(arena, text, length);
        text += length;
    }
    return parts;
}

char *text_next_line(char **text)
{
    char *line = *text, *end = line + strcspn(line, "\n");
    if (!*line)
        return nullptr;
    *text = end + (*end == '\n');
    end[-(end > line && end[-1] == '\r')] = '\0';
    return line;
}

char *text_trim(struct arena *arena, const char *text)
{
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return arena_strndup(arena, text, length);
}

/* Decodes one character and gives its length in bytes, or 0 if the bytes are not UTF-8. */
static size_t decode(const char *text, size_t available, unsigned *code)
{
    static const unsigned least[] = {0, 1, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    size_t length = bytes[0] < 0x80 ? 1 : (size_t)__builtin_clz(~((unsigned)bytes[0] << 24));
    if (length > 4 || length > available || (length == 1 && bytes[0] >= 0x80))
        return 0;
    *code = length == 1 ? bytes[0] : bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    return *code < least[length] || *code > 0x10ffff || (*code >= 0xd800 && *code <= 0xdfff) ? 0 : length;
}

size_t text_valid_length(const char *text, size_t length)
{
    size_t at = 0;
    unsigned code = 0;
    for (size_t step; at < length && (step = (signed char)text[at] > 0 ? 1 : decode(text + at, length - at, &code));)
        at += step;
    return at;
}

static bool is_unprintable(unsigned code)
{
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool layout = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || layout || code == 0xfffe || code == 0xffff;
}

static char *rewrite(struct arena *arena, const char *text, size_t max_bytes, bool printable)
{
    struct buffer out = {};
    while (*text && out.length < max_bytes) {
        unsigned code = 0;
        size_t step = decode(text, strnlen(text, 4), &code);
        if (printable && isspace((unsigned char)*text))
            buffer_puts(&out, " ");
        else if (!step || (printable && is_unprintable(code)))
            buffer_puts(&out, replacement_character);
        else
            buffer_add(&out, text, step);
        text += step ? step : 1;
    }
    if (*text)
        buffer_puts(&out, "…");
    return buffer_finish(&out, arena);
}

char *text_clean(struct arena *arena, const char *text, size_t max_bytes)
{
    return rewrite(arena, text, max_bytes, false);
}

char *text_printable(struct arena *arena, const char *text)
{
    return rewrite(arena, text, BUFFER_DEFAULT_LIMIT, true);
}
