#include "explain/resource_pairs.h"

#include <math.h>
#include <string.h>

#include "base/table.h"
#include "base/text.h"

/* Rollup, Vite and esbuild end a name with this many characters of base 64 or 32, and webpack has hex of any length. */
constexpr size_t ENCODED_HASH_LENGTH = 8;
constexpr size_t LEAST_HEX_LENGTH = 4;

#define LOWER "abcdefghijklmnopqrstuvwxyz"

static bool is_hex_hash(const char *text, size_t length, bool begins_name)
{
    bool is_number = strspn(text, "0123456789") == length, is_word = strspn(text, LOWER) == length;
    return strspn(text, "0123456789abcdef") == length &&
           length >= (is_number || is_word || begins_name ? ENCODED_HASH_LENGTH : LEAST_HEX_LENGTH);
}

const char *url_without_hash(struct arena *arena, const char *url)
{
    char *path = arena_strndup(arena, url, strcspn(url, "?"));
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path, *ending = strrchr(name, '.');
    if (!ending || strchr(url, '#'))
        return url;
    const char *hash = nullptr, *end = nullptr;
    for (const char *word = name; word < ending; word += strcspn(word, "-.") + 1) {
        size_t length = strcspn(word, "-.");
        bool is_encoded =
            word > name && strcspn(word, ".") == ENCODED_HASH_LENGTH && strspn(word, LOWER "-") < ENCODED_HASH_LENGTH;
        if (is_encoded || is_hex_hash(word, length, word == name)) {
            hash = word;
            end = word + (is_encoded ? ENCODED_HASH_LENGTH : length);
        }
        if (is_encoded)
            break;
    }
    /* The query of a script or a style sheet only tells caches of a new version. */
    bool is_code = text_equal(ending, ".js") || text_equal(ending, ".mjs") || text_equal(ending, ".css");
    const char *query = is_code ? "" : url + strlen(path);
    return hash ? arena_printf(arena, "%.*s*%s%s", (int)(hash - path), path, end, query) : is_code ? path : url;
}

bool resource_differs(const struct resource_pair *pair)
{
    const struct resource *old = pair->old, *new = pair->new;
    return !old || !new || old->bytes != new->bytes ||
           (old->sha256 && new->sha256 ? !text_equal(old->sha256, new->sha256) : !text_equal(old->url, new->url));
}

/* The old files of one name that have no partner yet. */
typedef LIST(const struct resource *) namesake_list;

static const struct resource *take_nearest(namesake_list *namesakes, const struct resource *new)
{
    size_t best = 0;
    for (size_t i = 1; i < namesakes->count; i++)
        if (fabs(namesakes->items[i]->bytes - new->bytes) < fabs(namesakes->items[best]->bytes - new->bytes))
            best = i;
    const struct resource *taken = namesakes->items[best];
    namesakes->items[best] = namesakes->items[--namesakes->count];
    return taken;
}

resource_pair_list pair_resources(struct arena *arena, const struct series *old, const struct series *new)
{
    resource_pair_list pairs = {};
    struct table unmatched = {}, by_name = {};
    FOR_EACH (resource, old->resources)
        table_set(arena, &unmatched, resource->url, resource);
    FOR_EACH (resource, new->resources) {
        *PUSH(arena, pairs) = (struct resource_pair){table_get(&unmatched, resource->url), resource};
        table_set(arena, &unmatched, resource->url, nullptr);
    }
    FOR_EACH (resource, old->resources) {
        if (!table_get(&unmatched, resource->url))
            continue;
        const char *name = url_without_hash(arena, resource->url);
        namesake_list *namesakes = table_get(&by_name, name);
        if (!namesakes)
            table_set(arena, &by_name, name, namesakes = NEW(arena, namesake_list));
        *PUSH(arena, *namesakes) = resource;
    }
    FOR_EACH (pair, pairs) {
        namesake_list *namesakes = pair->old ? nullptr : table_get(&by_name, url_without_hash(arena, pair->new->url));
        if (namesakes && namesakes->count) {
            pair->old = take_nearest(namesakes, pair->new);
            table_set(arena, &unmatched, pair->old->url, nullptr);
        }
    }
    FOR_EACH (resource, old->resources)
        if (table_get(&unmatched, resource->url))
            *PUSH(arena, pairs) = (struct resource_pair){resource};
    return pairs;
}
