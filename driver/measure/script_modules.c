#include "measure/script_modules.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "measure/script_files.h"

constexpr int HASH_DIGITS = 12;
constexpr int MAX_TEXT_BYTES = 300;
constexpr int MAX_VERSION_BYTES = 40;
constexpr int MAX_FOLDERS_UP = 8;
constexpr int BANNER_BYTES = 400;

static const char *version_at(struct arena *arena, const char *text)
{
    size_t digits = strspn(text, "0123456789."), length = digits;
    while (text[digits] == '-' && (isalnum((unsigned char)text[length]) || text[length] == '-' || text[length] == '.'))
        length++;
    const char *version = arena_strndup(arena, text, length);
    return length <= MAX_VERSION_BYTES && text_split(arena, version, ".").count >= 3 ? version : nullptr;
}

static const char *version_after(struct arena *arena, const char *text, const char *prefix)
{
    const char *at = strcasestr(text, prefix);
    return at && (at == text || !isalnum((unsigned char)at[-1])) ? version_at(arena, at + strlen(prefix)) : nullptr;
}

/* What is installed now may not be what was built, so it counts only if its file is the one in the map. */
static const char *installed_version(struct arena *arena, const char *script_path, const struct script_source *source)
{
    const char *folder = script_path;
    for (int i = 0; folder && source->content && i < MAX_FOLDERS_UP; i++) {
        folder = path_folder(arena, folder);
        struct error ignored;
        struct bytes file;
        if (!file_read(arena, path_join(arena, folder, source->name), strlen(source->content), &file, &ignored) ||
            !text_equal((char *)file.data, source->content))
            continue;
        const char *manifest = arena_printf(arena, "%s/node_modules/%s/package.json", folder, source->package);
        return version_at(arena, json_string(json_read_file(arena, manifest, MEGABYTE, &ignored), "version"));
    }
    return nullptr;
}

/* In the path, as pnpm and CDNs have it; in node_modules; or in a licence comment. */
static const char *version_of(struct arena *arena, const struct script_file *script, const struct script_source *source)
{
    const char *name = source->package, *content = text_or(source->content, "");
    const char *banner = arena_strndup(arena, content, strnlen(content, BANNER_BYTES));
    const char *version = version_after(arena, source->path, arena_printf(arena, "%s@", path_name(name)));
    version = version ? version : installed_version(arena, script->disk_path, source);
    version = version ? version : version_after(arena, banner, arena_printf(arena, "%s v", name));
    return version ? version : version_after(arena, banner, arena_printf(arena, "%s ", name));
}

static double *bytes_by_source(struct arena *arena, const struct script_file *script)
{
    double *bytes = NEW_ARRAY(arena, double, script->sources.count + 1);
    const int *starts = script->line_starts.items;
    FOR_EACH (mapping, script->map->mappings) {
        int line = mapping->generated.line;
        if (mapping->source < 0 || (size_t)line + 1 >= script->line_starts.count)
            continue;
        bool ends_line = mapping + 1 == script->map->mappings.items + script->map->mappings.count ||
                         mapping[1].generated.line != line;
        int end = ends_line ? starts[line + 1] - starts[line] : mapping[1].generated.column;
        bytes[mapping->source] += end > mapping->generated.column ? end - mapping->generated.column : 0;
    }
    return bytes;
}

static const char *short_hash(struct arena *arena, struct digest *digest)
{
    return arena_strndup(arena, digest_finish(digest, arena), HASH_DIGITS);
}

struct part {
    const char *name; /* of the source */
    const struct script_source *source;
    double bytes;
};

static struct module sum_up(struct arena *arena, struct arena *scratch, const struct script_file *script,
                            const struct part *parts, size_t count)
{
    const struct script_source *first = parts->source;
    struct module module = {text_or(first->package, first->name), script->url, .is_package = first->package};
    struct digest *contents = digest_start(scratch), *names = digest_start(scratch);
    bool is_whole = true;
    for (const struct part *part = parts; part < parts + count; part++) {
        const char *content = text_or(part->source->content, "");
        is_whole &= part->source->content != nullptr;
        digest_add(contents, content, strlen(content));
        digest_add(names, part->name, strlen(part->name));
        module.bytes += part->bytes;
    }
    module.content_hash = is_whole ? short_hash(arena, contents) : nullptr;
    module.files_hash = first->package ? short_hash(arena, names) : nullptr;
    module.version = first->package ? arena_strdup(arena, version_of(scratch, script, first)) : nullptr;
    return module;
}

static module_list list_modules(struct arena *arena, const struct script_file *script)
{
    struct arena *scratch = arena_new();
    LIST(struct part) parts = {};
    const double *bytes = script->map ? bytes_by_source(scratch, script) : nullptr;
    FOR_EACH (source, script->sources)
        if (bytes && bytes[source - script->sources.items] > 0)
            *PUSH(scratch, parts) = (struct part){source->name, source, bytes[source - script->sources.items]};
    if (!script->map && (script->text || script->own.package))
        *PUSH(scratch, parts) = (struct part){script->own.name, &script->own, (double)script->length};
    SORT_BY_NAME(parts);
    module_list modules = {};
    for (size_t start = 0, end = 1; start < parts.count; start = end++) {
        const char *package = parts.items[start].source->package;
        while (package && end < parts.count && text_equal(parts.items[end].source->package, package))
            end++;
        *PUSH(arena, modules) = sum_up(arena, scratch, script, &parts.items[start], end - start);
    }
    if (modules.count && !script->map && !script->own.package)
        modules.items->map_problem = script->map_problem;
    arena_free(scratch);
    return modules;
}

static int largest_first(const void *a, const void *b)
{
    const struct module *x = a, *y = b;
    return x->bytes != y->bytes ? (x->bytes < y->bytes ? 1 : -1) : strcmp(x->name, y->name);
}

static const char *keep(const struct sample_log *log, const char *text)
{
    return text ? sample_log_clip(log, log->arena, text, MAX_TEXT_BYTES) : nullptr;
}

void script_modules_record(struct site *site, const struct sample_log *log, const char *url, struct series *series)
{
    struct script_file *script = script_file_get(site, url);
    if (!script->modules.count)
        script->modules = list_modules(site->arena, script);
    module_list *all = &series->modules;
    const char *kept_url = keep(log, script->url);
    FOR_EACH (module, *all)
        if (text_equal(module->script, kept_url))
            return;
    FOR_EACH (module, script->modules)
        *PUSH(log->arena, *all) = (struct module){keep(log, module->name),
                                                  kept_url,
                                                  keep(log, module->version),
                                                  arena_strdup(log->arena, module->content_hash),
                                                  arena_strdup(log->arena, module->files_hash),
                                                  keep(log, module->map_problem),
                                                  module->bytes,
                                                  module->is_package};
    if (all->count)
        qsort(all->items, all->count, sizeof *all->items, largest_first);
    all->count = all->count < MAX_MODULES ? all->count : MAX_MODULES;
}
