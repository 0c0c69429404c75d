#include "measure/origins.h"

#include <string.h>

#include "base/function_names.h"
#include "base/text.h"
#include "browser/console_text.h"
#include "measure/script_files.h"

constexpr int MAX_NAME_BYTES = 100;
constexpr int MAX_FILE_BYTES = 500;
constexpr int MAX_MINIFIED_NAME = 3;
/* A map may say nothing of a keyword such as "async function". */
constexpr int MAX_UNMAPPED_START = 16;

static struct origin in_source(struct site *site, struct script_source *source, struct position position,
                               const char *name)
{
    if (source->content && !source->functions.count)
        source->functions = function_names_by_line(site->arena, source->content);
    bool is_known = (size_t)position.line < source->functions.count;
    const char *function = is_known ? source->functions.items[position.line] : name;
    return function ? (struct origin){function, source->name, position.line + 1}
                    : (struct origin){name, source->name, position.line + 1, position.column + 1, true};
}

static const struct mapping *mapping_of_start(const struct source_map *map, struct position start)
{
    const struct mapping *next = source_map_next(map, start);
    return next && next->generated.line == start.line && next->generated.column - start.column <= MAX_UNMAPPED_START
               ? next
               : source_map_find(map, start);
}

static struct origin locate(struct site *site, struct script_file *script, const char *name, struct position position,
                            bool is_start)
{
    const struct mapping *mapping = !script->map ? nullptr
                                    : is_start   ? mapping_of_start(script->map, position)
                                                 : source_map_find(script->map, position);
    if (mapping && mapping->source >= 0)
        return in_source(site, &script->sources.items[mapping->source], mapping->original, name);
    if (script->map)
        return (struct origin){"", BUNDLER_CODE};
    if (script->is_minified || position.column > MINIFIED_LINE_BYTES)
        return (struct origin){name, script->own.name, position.line + 1, position.column + 1, true};
    return in_source(site, &script->own, position, name);
}

struct origin origin_at_line(struct site *site, const char *name, const char *url, int line, int column)
{
    return locate(site, script_file_get(site, url), name, (struct position){line - 1, column - 1}, false);
}

struct origin origin_of_function(struct site *site, const char *name, const char *url, int line, int column)
{
    return locate(site, script_file_get(site, url), name, (struct position){line - 1, column - 1}, true);
}

struct origin origin_at_offset(struct site *site, const char *name, const char *url, int function_offset, int offset)
{
    struct script_file *script = script_file_get(site, url);
    if (!script->text)
        return (struct origin){name, script->own.name, .is_minified = strlen(name) <= MAX_MINIFIED_NAME};
    /* A minifier may have put the body of one function into another, so the block's own place counts. */
    struct origin origin = locate(site, script, name, script_file_position(script, offset), true);
    return origin.is_minified || !origin.line
               ? locate(site, script, name, script_file_position(script, function_offset), true)
               : origin;
}

struct origin origin_keep(const struct sample_log *log, struct origin origin)
{
    origin.function = sample_log_clip(log, log->arena, origin.function, MAX_NAME_BYTES);
    origin.file = sample_log_clip(log, log->arena, origin.file, MAX_FILE_BYTES);
    return origin;
}

string_list origins_of_stack(struct site *site, const struct sample_log *log, const string_list *stack)
{
    struct arena *scratch = arena_new();
    string_list frames = {};
    FOR_EACH (frame, *stack) {
        struct origin origin;
        if (!origin_parse(scratch, *frame, &origin) || text_equal(origin.file, OUR_SCRIPT_URL))
            continue;
        origin = origin_keep(log, origin_at_line(site, origin.function, origin.file, origin.line, origin.column));
        *PUSH(log->arena, frames) = origin_describe(log->arena, &origin);
    }
    arena_free(scratch);
    return frames;
}
