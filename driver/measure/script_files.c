#include "measure/script_files.h"

#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/function_names.h"
#include "base/path.h"
#include "base/text.h"
#include "base/url.h"
#include "network/http_client.h"

constexpr int FILE_LIMIT = 256 * MEGABYTE;
constexpr int FETCH_TIMEOUT_MS = 5000;
/* Each costs the user's server a request or two. */
constexpr int MAX_FETCHED_SCRIPTS = 200;
constexpr size_t BLOB_EXCERPT_BYTES = 200;

static struct bytes read_from_folder(struct arena *arena, const struct site *site, const char *url,
                                     const char **disk_path)
{
    const char *path = url_decode(arena, url, strcspn(url, "?#"));
    struct error ignored;
    struct bytes file = {};
    mount_list root = {};
    if (!site->is_ours && !mounts_add(arena, &root, "/", site->root, &ignored))
        return file;
    *disk_path = path ? mounts_find_file(arena, site->is_ours ? &site->serving.mounts : &root, path) : nullptr;
    return *disk_path && file_read(arena, *disk_path, FILE_LIMIT, &file, &ignored) ? file : (struct bytes){};
}

static struct bytes fetch(struct arena *arena, const struct site *site, const char *url)
{
    struct error ignored;
    struct http_response response;
    const struct http_request request = {arena_printf(arena, "%s%s", site->origin, url), .timeout_ms = FETCH_TIMEOUT_MS,
                                         .is_direct = true};
    bool ok = site->scripts.count <= MAX_FETCHED_SCRIPTS && http_get(arena, &request, &response, &ignored) &&
              response.status == 200 && !text_starts_with(text_or(response.content_type, ""), "text/html");
    return ok ? response.body : (struct bytes){};
}

static const char *path_on_site(const struct site *site, const char *url)
{
    size_t length = site->origin ? strlen(site->origin) : 0;
    return length && text_starts_with(url, site->origin) && url[length] == '/' ? url + length : url;
}

/* Without a slash in front, and without the ".." that would lead above the top. */
static const char *follow_link(struct arena *arena, const char *base, const char *link)
{
    string_list parts = text_split(arena, path_join(arena, path_folder(arena, base), link), "/\\"), kept = {};
    FOR_EACH (part, parts) {
        if (text_equal(*part, ".."))
            kept.count -= kept.count > 0;
        else if (!text_equal(*part, "."))
            *PUSH(arena, kept) = *part;
    }
    return text_join(arena, &kept, "/");
}

/* From the last node_modules on, since what lies before differs between machines and package managers. */
static const char *within_packages(const char *path)
{
    const char *last = nullptr;
    for (const char *at = path; at && (at = strstr(at, "node_modules/")); at++)
        last = at;
    return last;
}

/* Some bundlers name a source through the project's own folder, which differs from build to build. That shows as two
 * or more folders at the start of the name that also lead to the script. */
static const char *within_project(struct arena *arena, const char *disk_path, const char *name)
{
    const char *rest = name, *first = strchr(name, '/');
    for (const char *slash = first; disk_path && slash && (slash = strchr(slash + 1, '/'));) {
        if (!strstr(disk_path, arena_printf(arena, "/%.*s/", (int)(slash - name), name)))
            break;
        rest = slash + 1;
    }
    return rest;
}

static const char *name_of_source(struct arena *arena, const char *map_url, const char *disk_path, const char *link)
{
    /* As in webpack://my-app/./src/main.js */
    const char *scheme_end = strstr(link, "://");
    const char *name = scheme_end ? follow_link(arena, "/", strchrnul(scheme_end + strlen("://"), '/'))
                                  : follow_link(arena, map_url, link);
    bool is_runtime = text_starts_with(name, "webpack/runtime/") || text_equal(name, "webpack/bootstrap");
    return is_runtime ? BUNDLER_CODE : text_or(within_packages(name), within_project(arena, disk_path, name));
}

static struct bytes decode_inline(struct arena *arena, const char *url)
{
    const char *data = strchrnul(url, ',');
    bool is_base64 = text_ends_with(arena_strndup(arena, url, (size_t)(data - url)), ";base64");
    struct bytes bytes = !*data      ? (struct bytes){}
                         : is_base64 ? base64_decode(arena, data + 1)
                                     : (struct bytes){(unsigned char *)url_decode(arena, data + 1, strlen(data + 1))};
    char *text = !bytes.data ? nullptr
                 : is_base64 ? arena_strndup(arena, (char *)bytes.data, bytes.length)
                             : (char *)bytes.data;
    return (struct bytes){(unsigned char *)text, text ? strlen(text) : 0};
}

static struct bytes read_map(struct arena *arena, const struct site *site, const char *url)
{
    const char *disk_path = nullptr;
    struct bytes file = site->is_ours ? (struct bytes){} : fetch(arena, site, url);
    return file.data ? file : read_from_folder(arena, site, url, &disk_path);
}

/* `base` is the URL that a link to the map starts from. */
static void load_map(struct site *site, struct arena *scratch, struct script_file *script, const char *base)
{
    const char *link = source_map_url(scratch, script->text, script->length), *url = base;
    struct bytes file = {};
    if (link && text_starts_with(link, "data:"))
        file = decode_inline(scratch, link);
    else if (link && !strstr(link = path_on_site(site, link), "//"))
        file = read_map(scratch, site, url = arena_printf(scratch, "/%s", follow_link(scratch, base, link)));
    if (!file.data && *script->url == '/' && (link || script->is_minified || site->is_ours))
        file = read_map(scratch, site, url = arena_printf(scratch, "%s.map", script->url));
    struct error error;
    if (!file.data || !(script->map = source_map_parse(site->arena, (char *)file.data, file.length, &error))) {
        script->map_problem =
            file.data ? arena_printf(site->arena, "the source map %s cannot be used: %s", url, error.message) : nullptr;
        return;
    }
    FOR_EACH (source, script->map->sources) {
        const char *name = arena_strdup(site->arena, name_of_source(scratch, url, script->disk_path, source->path));
        *PUSH(site->arena, script->sources) =
            (struct script_source){name, source->path, source->content, package_of(site->arena, name)};
    }
}

/* How many UTF-16 units begin with this byte of UTF-8. */
static int units_of(unsigned char byte)
{
    return byte < 0x80 ? 1 : byte >= 0xf0 ? 2 : byte >= 0xc0;
}

static void find_lines(struct arena *arena, struct script_file *script)
{
    int units = 0, start = 0;
    size_t in_long_lines = 0;
    *PUSH(arena, script->line_starts) = 0;
    for (const unsigned char *at = (const unsigned char *)script->text;; at++) {
        units += units_of(*at);
        bool is_separator = *at == 0xe2 && at[1] == 0x80 && (at[2] | 1) == 0xa9;
        if (*at && *at != '\n' && (*at != '\r' || at[1] == '\n') && !is_separator)
            continue;
        in_long_lines += units - start > MINIFIED_LINE_BYTES ? (size_t)(units - start) : 0;
        *PUSH(arena, script->line_starts) = start = units;
        if (!*at)
            break;
    }
    script->is_minified = in_long_lines > (size_t)units / 4;
}

static void load(struct site *site, struct script_file *script, const char *url)
{
    struct arena *arena = site->arena;
    struct bytes file =
        site->is_ours ? read_from_folder(arena, site, url, &script->disk_path) : fetch(arena, site, url);
    const char *text = file.data ? text_after_mark((char *)file.data) : "<";
    script->own.name = text_or(within_packages(script->disk_path), script->url);
    /* The offsets of a script in a document count from its own start, which is not known. */
    if (text[strspn(text, " \t\r\n")] == '<')
        return;
    script->text = script->own.content = text;
    script->length = strlen(text);
    find_lines(arena, script);
    /* A package is named as a whole, which spares reading its map. */
    if (within_packages(script->disk_path))
        return;
    struct arena *scratch = arena_new();
    load_map(site, scratch, script, script->url);
    arena_free(scratch);
}

/* A blob is known by its random name, with or without the origin. */
static const char *key_of(const struct site *site, const char *url)
{
    return text_starts_with(url, "blob:") && strchr(url, '/') ? strrchr(url, '/') + 1
           : text_starts_with(url, "data:")                   ? "data:"
                                                              : path_on_site(site, url);
}

static struct script_file *add_script(struct site *site, const char *key, const char *url)
{
    struct arena *arena = site->arena;
    struct script_file *script = NEW(arena, struct script_file);
    script->url = script->own.name = script->own.path = arena_strndup(arena, url, strcspn(url, "?#"));
    table_set(arena, &site->scripts, arena_strdup(arena, key), script);
    return script;
}

struct script_file *script_file_get(struct site *site, const char *url)
{
    const char *key = key_of(site, url);
    struct script_file *script = table_get(&site->scripts, key);
    if (script)
        return script;
    script = add_script(site, key, text_starts_with(url, "blob:") ? "blob:" : key);
    if (*key == '/' && site->origin)
        load(site, script, key);
    script->own.package = package_of(site->arena, script->own.name);
    return script;
}

/* A library makes its worker from the text of its own functions. Null unless a package holds the middle of the blob. */
static const struct script_source *package_that_holds(const struct script_file *maker, const struct script_file *blob)
{
    if (!maker->text || blob->length < BLOB_EXCERPT_BYTES * 2)
        return nullptr;
    const char *excerpt = blob->text + blob->length / 2;
    const char *found = memmem(maker->text, maker->length, excerpt, BLOB_EXCERPT_BYTES);
    if (!found || !maker->map)
        return found && maker->own.package ? &maker->own : nullptr;
    int offset = 0;
    for (const char *at = maker->text; at < found; at++)
        offset += units_of((unsigned char)*at);
    const struct mapping *mapping = source_map_find(maker->map, script_file_position(maker, offset));
    const struct script_source *source =
        mapping && mapping->source >= 0 ? &maker->sources.items[mapping->source] : nullptr;
    return source && source->package ? source : nullptr;
}

void script_file_add_blob(struct site *site, const char *url, const char *text, const string_list *others)
{
    struct arena *arena = site->arena, *scratch = arena_new();
    const char *hash = digest_text(scratch, text);
    struct script_file *blob = table_get(&site->scripts, hash);
    if (!blob) {
        blob = add_script(site, hash, "blob:");
        blob->text = blob->own.content = arena_strdup(arena, text);
        blob->length = strlen(text);
        find_lines(arena, blob);
        FOR_EACH (other, *others) {
            const struct script_file *maker = script_file_get(site, *other);
            if (blob->map || blob->own.package || *maker->url != '/')
                continue;
            blob->disk_path = maker->disk_path;
            load_map(site, scratch, blob, maker->url);
            const struct script_source *holder = blob->map ? nullptr : package_that_holds(maker, blob);
            if (holder)
                blob->own = (struct script_source){arena_printf(arena, "node_modules/%s/(worker)", holder->package),
                                                   holder->path, blob->text, holder->package};
        }
    }
    table_set(arena, &site->scripts, arena_strdup(arena, key_of(site, url)), blob);
    arena_free(scratch);
}

struct position script_file_position(const struct script_file *script, int offset)
{
    size_t low = 0;
    for (size_t high = script->line_starts.count - 1; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(script->line_starts.items[middle] <= offset ? &low : &high) = middle;
    }
    return (struct position){(int)low, offset - script->line_starts.items[low]};
}
