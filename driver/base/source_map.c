#include "base/source_map.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

constexpr int MAX_MAPPINGS = 20'000'000;
/* Two of these can be added without overflow. */
constexpr int MAX_FIELD = 1'000'000'000;
constexpr int MAX_NUMBER_BITS = 35;

enum : int { COLUMN, SOURCE, ORIGINAL_LINE, ORIGINAL_COLUMN, NAME, FIELD_COUNT };

static int digit_of(char letter)
{
    return letter >= 'A' && letter <= 'Z'   ? letter - 'A'
           : letter >= 'a' && letter <= 'z' ? letter - 'a' + 26
           : letter >= '0' && letter <= '9' ? letter - '0' + 52
           : letter == '+'                  ? 62
           : letter == '/'                  ? 63
                                            : -1;
}

/* Adds a base64 VLQ to the field. */
static bool advance(const char **text, int *field)
{
    int64_t bits = 0;
    for (int shift = 0, digit; shift < MAX_NUMBER_BITS && (digit = digit_of(**text)) >= 0; shift += 5) {
        ++*text;
        bits |= (int64_t)(digit & 31) << shift;
        if (digit & 32)
            continue;
        int64_t sum = *field + (bits & 1 ? -(bits >> 1) : bits >> 1);
        *field = (int)sum;
        return sum >= 0 && sum <= MAX_FIELD;
    }
    return false;
}

/* A plain map, or one section of an index map. */
struct section {
    const cJSON *json;
    struct position start;
    size_t first_source;
};
typedef LIST(struct section) section_list;

static bool read_mappings(struct source_map *map, const struct section *section, struct error *error)
{
    const char *all = json_string(section->json, "mappings");
    int fields[FIELD_COUNT] = {}, line = 0;
    for (const char *text = all; *text;) {
        if (*text == ';' || *text == ',') {
            line += *text == ';';
            fields[COLUMN] = *text++ == ';' ? 0 : fields[COLUMN];
            continue;
        }
        int count = 0;
        bool ok = true;
        for (; ok && *text && *text != ';' && *text != ','; count++)
            ok = count < FIELD_COUNT && advance(&text, &fields[count]);
        size_t source = section->first_source + (size_t)fields[SOURCE];
        if (!ok || (count > SOURCE && (count <= ORIGINAL_COLUMN || source >= map->sources.count)))
            return fail(error, ERROR_INPUT, "its mappings are malformed near character %td", text - all);
        map->mappings.items[map->mappings.count++] =
            (struct mapping){{section->start.line + line, fields[COLUMN] + (line ? 0 : section->start.column)},
                             {fields[ORIGINAL_LINE], fields[ORIGINAL_COLUMN]},
                             count > SOURCE ? (int)source : -1};
    }
    return true;
}

static void read_sources(struct arena *arena, struct source_map *map, struct section *section)
{
    const cJSON *sources = json_get(section->json, "sources"), *contents = json_get(section->json, "sourcesContent"),
                *content = contents ? contents->child : nullptr, *item = nullptr;
    const char *root = json_string(section->json, "sourceRoot"),
               *slash = !*root || text_ends_with(root, "/") ? "" : "/";
    section->first_source = map->sources.count;
    cJSON_ArrayForEach (item, sources) {
        *PUSH(arena, map->sources) = (struct map_source){
            arena_printf(arena, "%s%s%s", root, slash, json_string(item, "")), cJSON_GetStringValue(content)};
        content = content ? content->next : nullptr;
    }
}

static bool list_sections(struct arena *arena, const cJSON *json, section_list *sections, struct error *error)
{
    const cJSON *parts = json_get(json, "sections"), *part = nullptr;
    if (!parts)
        *PUSH(arena, *sections) = (struct section){json};
    cJSON_ArrayForEach (part, parts)
        *PUSH(arena, *sections) =
            (struct section){json_get(part, "map"), {json_int(part, "offset.line"), json_int(part, "offset.column")}};
    FOR_EACH (section, *sections) {
        if (!cJSON_IsString(json_get(section->json, "mappings")))
            return fail(error, ERROR_INPUT, "%s has no mappings", parts ? "one of its sections" : "it");
        if ((unsigned)section->start.line > MAX_FIELD || (unsigned)section->start.column > MAX_FIELD)
            return fail(error, ERROR_INPUT, "the offset of one of its sections is out of range");
    }
    return true;
}

static int compare_positions(struct position a, struct position b)
{
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}

static int compare_mappings(const void *a, const void *b)
{
    return compare_positions(((const struct mapping *)a)->generated, ((const struct mapping *)b)->generated);
}

static void put_in_order(struct source_map *map)
{
    struct mapping *all = map->mappings.items;
    for (size_t i = 1; i < map->mappings.count; i++) {
        if (compare_mappings(&all[i - 1], &all[i]) > 0) {
            qsort(all, map->mappings.count, sizeof *all, compare_mappings);
            return;
        }
    }
}

static size_t most_mappings(const section_list *sections)
{
    size_t count = sections->count;
    FOR_EACH (section, *sections)
        for (const char *text = json_string(section->json, "mappings"); *text; text++)
            count += *text == ',' || *text == ';';
    return count;
}

static bool read_map(struct arena *arena, const cJSON *json, struct source_map *map, struct error *error)
{
    section_list sections = {};
    if (!json)
        return fail(error, ERROR_INPUT, "it is not JSON");
    if (!list_sections(arena, json, &sections, error))
        return false;
    map->mappings.capacity = most_mappings(&sections);
    if (map->mappings.capacity > MAX_MAPPINGS)
        return fail(error, ERROR_INPUT, "it has more than %d mappings", MAX_MAPPINGS);
    map->mappings.items = NEW_ARRAY(arena, struct mapping, map->mappings.capacity);
    FOR_EACH (section, sections) {
        read_sources(arena, map, section);
        if (!read_mappings(map, section, error))
            return false;
    }
    put_in_order(map);
    return true;
}

struct source_map *source_map_parse(struct arena *arena, char *text, size_t length, struct error *error)
{
    /* A server may put a line before the JSON, so that it cannot be run as a script. */
    char *start = text_starts_with(text, ")]}'") ? text + strcspn(text, "\n") : text;
    const cJSON *json = json_own(arena, json_parse_message(start, length - (size_t)(start - text)));
    struct source_map *map = NEW(arena, struct source_map);
    return read_map(arena, json, map, error) ? map : nullptr;
}

static size_t count_up_to(const struct source_map *map, struct position generated)
{
    size_t low = 0;
    for (size_t high = map->mappings.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_positions(map->mappings.items[middle].generated, generated) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct mapping *source_map_find(const struct source_map *map, struct position generated)
{
    size_t count = count_up_to(map, generated);
    const struct mapping *last = count ? &map->mappings.items[count - 1] : nullptr;
    return last && last->generated.line == generated.line ? last : nullptr;
}

const struct mapping *source_map_next(const struct source_map *map, struct position generated)
{
    size_t count = count_up_to(map, (struct position){generated.line, generated.column - 1});
    return count < map->mappings.count ? &map->mappings.items[count] : nullptr;
}

const char *source_map_url(struct arena *arena, const char *script, size_t length)
{
    static const char key[] = "# sourceMappingURL=";
    const char *url = nullptr;
    for (const char *at = script; (at = memmem(at, length - (size_t)(at - script), key, strlen(key))); at++)
        url = at - script >= 2 && at[-2] == '/' && (at[-1] == '/' || at[-1] == '*') ? at + strlen(key) : url;
    size_t url_length = url ? strcspn(url, " \t\r\n\"'`*") : 0;
    /* One that is followed by code stands in a string, and belongs to another script. */
    const char *rest = url ? url + url_length + strspn(url + url_length, " \t\r\n*/") : "";
    return url_length && (!*rest || *rest == '#') ? arena_strndup(arena, url, url_length) : nullptr;
}
