#include "measure/script_files.h"

#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/function_names.h"
#include "base/path.h"
#include "base/text.h"
#include "base/url.h"
#include "model/origin.h"
#include "network/http_client.h"

constexpr int FILE_LIMIT = 256 * MEGABYTE;
constexpr int FETCH_TIMEOUT_MS = 5000;
/* Each costs the user's server a request or two. */
constexpr int MAX_FETCHED_SCRIPTS = 200;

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
    bool ok = site->scripts.count < MAX_FETCHED_SCRIPTS && http_get(arena, &request, &response, &ignored) &&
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

static struct script_source describe_source(struct arena *arena, const char *map_url, const struct map_source *source)
{
    /* As in webpack://my-app/./src/main.js */
    const char *scheme_end = strstr(source->path, "://");
    const char *name = scheme_end ? follow_link(arena, "/", strchrnul(scheme_end + strlen("://"), '/'))
                                  : follow_link(arena, map_url, source->path);
    name = text_or(within_packages(name), name);
    return (struct script_source){name, source->path, source->content, package_of(arena, name)};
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

static void load_map(struct site *site, struct arena *scratch, struct script_file *script)
{
    const char *link = source_map_url(scratch, script->text, script->length), *url = script->url;
    struct bytes file = {};
    if (link && text_starts_with(link, "data:"))
        file = decode_inline(scratch, link);
    else if (link && !strstr(link = path_on_site(site, link), "//"))
        file = read_map(scratch, site, url = arena_printf(scratch, "/%s", follow_link(scratch, script->url, link)));
    if (!file.data && (link || script->is_minified || site->is_ours))
        file = read_map(scratch, site, url = arena_printf(scratch, "%s.map", script->url));
    struct error error;
    if (!file.data || !(script->map = source_map_parse(site->arena, (char *)file.data, file.length, &error))) {
        script->map_problem =
            file.data ? arena_printf(site->arena, "the source map %s cannot be used: %s", url, error.message) : nullptr;
        return;
    }
    FOR_EACH (source, script->map->sources)
        *PUSH(site->arena, script->sources) = describe_source(site->arena, url, source);
}

static void find_lines(struct arena *arena, struct script_file *script)
{
    int units = 0, start = 0;
    size_t in_long_lines = 0;
    *PUSH(arena, script->line_starts) = 0;
    for (const unsigned char *at = (const unsigned char *)script->text;; at++) {
        units += *at < 0x80 ? 1 : *at >= 0xf0 ? 2 : *at >= 0xc0;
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
    load_map(site, scratch, script);
    arena_free(scratch);
}

struct script_file *script_file_get(struct site *site, const char *url)
{
    url = path_on_site(site, url);
    /* The URL of a blob differs from load to load, and one of data holds the whole script. */
    url = text_starts_with(url, "blob:") ? "blob:" : text_starts_with(url, "data:") ? "data:" : url;
    struct script_file *script = table_get(&site->scripts, url);
    if (script)
        return script;
    struct arena *arena = site->arena;
    script = NEW(arena, struct script_file);
    script->url = script->own.name = script->own.path = arena_strndup(arena, url, strcspn(url, "?#"));
    if (*url == '/' && site->origin)
        load(site, script, url);
    script->own.package = package_of(arena, script->own.name);
    table_set(arena, &site->scripts, arena_strdup(arena, url), script);
    return script;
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
