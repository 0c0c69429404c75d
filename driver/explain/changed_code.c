#include "explain/changed_code.h"

#include <string.h>

#include "base/text.h"
#include "explain/resource_pairs.h"

constexpr int MAX_NAMED_FILES = 5;

/* A package may be spread over several scripts. The part that has the same files shows whether its code changed. */
const char *package_change(const struct inquiry *inquiry, const char *package)
{
    const char *change = nullptr;
    if (text_equal(package, BUNDLER_CODE))
        return nullptr;
    FOR_EACH (new, inquiry->new->modules) {
        if (!new->is_package || !text_equal(new->name, package))
            continue;
        bool is_edited = false, is_kept = false;
        const char *old_version = nullptr;
        FOR_EACH (old, inquiry->old->modules) {
            if (!text_equal(old->name, package))
                continue;
            old_version = text_or(old_version, old->version);
            is_kept |= new->version && text_equal(old->version, new->version) && !new->content_hash;
            is_kept |= new->content_hash && text_equal(old->content_hash, new->content_hash);
            is_edited |= old->content_hash && new->content_hash && text_equal(old->files_hash, new->files_hash);
        }
        if (!is_kept && old_version && new->version && !text_equal(old_version, new->version))
            return arena_printf(inquiry->arena, "%s went from %s to %s", package, old_version, new->version);
        if (!is_kept && is_edited)
            change = arena_printf(inquiry->arena, "the package %s changed%s%s", package,
                                  new->version && !old_version ? " to " : "",
                                  new->version && !old_version ? new->version : "");
    }
    return change;
}

bool lists_all_modules(const struct series *series)
{
    return series->modules.count && series->modules.count < MAX_MODULES;
}

bool file_has_changed(const struct inquiry *inquiry, const char *file)
{
    const struct module *old = FIND(inquiry->old->modules, file), *new = FIND(inquiry->new->modules, file);
    FOR_EACH (moved, inquiry->old->modules)
        if (new && !old && new->content_hash && text_equal(moved->content_hash, new->content_hash))
            return false;
    if (!new || !old)
        return new && lists_all_modules(inquiry->old) && have_like_maps(inquiry);
    return old->content_hash && new->content_hash && !text_equal(old->content_hash, new->content_hash);
}

static bool has_cause(const struct inquiry *inquiry)
{
    FOR_EACH (cause, inquiry->causes)
        if (cause->size >= RANK_WARNING)
            return true;
    return false;
}

static bool is_mentioned(const struct inquiry *inquiry, const char *words)
{
    FOR_EACH (cause, inquiry->causes)
        if (strstr(cause->text, words))
            return true;
    return false;
}

bool script_is_mapped(const struct series *series, const char *url)
{
    FOR_EACH (module, series->modules)
        if (text_equal(module->script, url) && (module->is_package || !text_equal(module->name, url)))
            return true;
    return false;
}

bool have_like_maps(const struct inquiry *inquiry)
{
    resource_pair_list pairs = pair_resources(inquiry->arena, inquiry->old, inquiry->new);
    FOR_EACH (pair, pairs)
        if (pair->old && pair->new &&
            ((script_is_mapped(inquiry->old, pair->old->url) && FIND(inquiry->new->modules, pair->new->url)) ||
             (script_is_mapped(inquiry->new, pair->new->url) && FIND(inquiry->old->modules, pair->old->url))))
            return false;
    return true;
}

/* The sources of the scripts that have maps, and then every other file that was loaded. */
static string_list changed_files(const struct inquiry *inquiry)
{
    string_list files = {};
    FOR_EACH (module, inquiry->new->modules)
        if (!module->is_package && !text_equal(module->name, module->script) &&
            file_has_changed(inquiry, module->name) && !FIND(files, module->name))
            *PUSH(inquiry->arena, files) = module->name;
    resource_pair_list pairs = pair_resources(inquiry->arena, inquiry->old, inquiry->new);
    /* A document changes whenever the name of a script in it does. */
    bool are_renamed = false;
    FOR_EACH (pair, pairs)
        are_renamed |= pair->old && pair->new && !text_equal(pair->old->url, pair->new->url);
    FOR_EACH (pair, pairs) {
        if (!pair->old || !pair->new || !resource_differs(pair))
            continue;
        const char *url = pair->new->url;
        bool is_document = text_ends_with(url, ".html") || text_ends_with(url, "/");
        if (!(script_is_mapped(inquiry->new, url) && script_is_mapped(inquiry->old, pair->old->url)) &&
            !(is_document && are_renamed && pair->old->bytes == pair->new->bytes))
            *PUSH(inquiry->arena, files) = url;
    }
    return files;
}

static void add_changes(struct inquiry *inquiry)
{
    FOR_EACH (module, inquiry->new->modules) {
        const char *change = module->is_package ? package_change(inquiry, module->name) : nullptr;
        if (change && !is_mentioned(inquiry, change))
            inquiry_add_suspect(inquiry, 0.5, "%s", change);
    }
    string_list files = has_cause(inquiry) ? (string_list){} : changed_files(inquiry);
    size_t more = files.count > MAX_NAMED_FILES ? files.count - MAX_NAMED_FILES : 0;
    files.count -= more;
    if (files.count)
        inquiry_add_suspect(inquiry, 0.4, "%s%s", text_join(inquiry->arena, &files, ", "),
                            more ? arena_printf(inquiry->arena, " and %zu more files", more) : "");
}

static void add_advice(struct inquiry *inquiry)
{
    const char *advice = "for your own names and lines, give every build source maps. Hidden ones will do, as "
                         "SCRIPT.map beside each script";
    FOR_EACH (module, inquiry->new->modules)
        advice = text_or(module->map_problem, advice);
    inquiry_add_cause(inquiry, RANK_SUSPECT, "%s", advice);
}

void explain_changed_code(struct inquiry *inquiry)
{
    if (inquiry->old)
        add_changes(inquiry);
    if (inquiry->names_minified_code || (inquiry->old && !have_like_maps(inquiry)))
        add_advice(inquiry);
}
