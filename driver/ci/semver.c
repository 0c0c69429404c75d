#include "ci/semver.h"

#include <string.h>

#include "base/text.h"

#define DIGITS "0123456789"

static bool is_number(const char *identifier)
{
    return !identifier[strspn(identifier, DIGITS)];
}

static bool parse_identifiers(struct arena *arena, const char *text, size_t length, bool zeros_may_lead,
                              string_list *identifiers)
{
    text = arena_strndup(arena, text, length);
    *identifiers = text_split(arena, text, ".");
    FOR_EACH (identifier, *identifiers)
        if (!zeros_may_lead && is_number(*identifier) && **identifier == '0' && (*identifier)[1])
            return false;
    return length && *text != '.' && text[length - 1] != '.' && !strstr(text, "..") &&
           !text[strspn(text, DIGITS ".-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")];
}

bool semver_parse(struct arena *arena, const char *text, struct semver *version)
{
    *version = (struct semver){};
    text += *text == 'v';
    size_t length = strspn(text, DIGITS ".");
    if (!parse_identifiers(arena, text, length, false, &version->core) || version->core.count != 3)
        return false;
    text += length;
    if (*text == '-') {
        length = strcspn(++text, "+");
        if (!parse_identifiers(arena, text, length, false, &version->prerelease))
            return false;
        text += length;
    }
    return !*text || (*text == '+' && parse_identifiers(arena, text + 1, strlen(text + 1), true, &(string_list){}));
}

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int compare_identifiers(const string_list *a, const string_list *b)
{
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        const char *x = a->items[i], *y = b->items[i];
        int order = is_number(y) - is_number(x);
        if (!order && is_number(x))
            order = compare_sizes(strlen(x), strlen(y));
        if (order || (order = strcmp(x, y)))
            return order;
    }
    return compare_sizes(a->count, b->count);
}

int semver_compare(const struct semver *a, const struct semver *b)
{
    int order = compare_identifiers(&a->core, &b->core);
    if (order)
        return order;
    if (!a->prerelease.count || !b->prerelease.count)
        return compare_sizes(b->prerelease.count, a->prerelease.count);
    return compare_identifiers(&a->prerelease, &b->prerelease);
}
