/* What a build's scripts and their source maps hold. */
#include "tests/fuzz/fuzz.h"

#include "base/function_names.h"
#include "base/source_map.h"
#include "explain/resource_pairs.h"

FUZZ(source_map)
{
    struct origin origin;
    origin_parse(arena, text, &origin);
    package_of(arena, text);
    url_without_hash(arena, text);
    function_names_by_line(arena, text);
    source_map_url(arena, text, length);
    const struct source_map *map = source_map_parse(arena, text, length, error);
    if (!map)
        return;
    FOR_EACH (mapping, map->mappings)
        assert(mapping->source < (int)map->sources.count && source_map_find(map, mapping->generated));
}
