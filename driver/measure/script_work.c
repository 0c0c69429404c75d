#include "measure/script_work.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "browser/coverage.h"

constexpr int MAX_KEPT_FUNCTIONS = 200;
constexpr int MAX_NAME_BYTES = 100;
constexpr int MAX_URL_BYTES = 500;

static void add_function(void *context, const char *url, const char *name, int offset, double blocks)
{
    struct script_work *work = context;
    struct arena *arena = work->realms->arena;
    /* The URL of a blob differs from load to load, and one of data holds the whole script. */
    url = text_starts_with(url, "blob:") ? "blob:" : text_starts_with(url, "data:") ? "data:" : url;
    const char *key = arena_printf(arena, "%d %s %s", offset, name, url);
    size_t *place = table_get(&work->places, key);
    if (!place) {
        table_set(arena, &work->places, key, place = arena_copy(arena, &work->functions.count, sizeof *place));
        *PUSH(arena, work->functions) =
            (struct function_work){arena_strdup(arena, name), arena_strdup(arena, url), offset};
    }
    work->functions.items[*place].blocks += blocks;
    work->total += blocks;
}

bool script_work_update(struct script_work *work, bool goes_on, struct error *error)
{
    struct realms *realms = work->realms;
    struct arena *scratch = arena_new();
    string_list asked = {};
    FOR_EACH (entry, realms->all) {
        struct realm *realm = *entry;
        bool is_asked = !realm->gone && !FIND(asked, realm->session);
        realm->question = is_asked ? target_ask_blocks(realms->tab, scratch, realm->session) : nullptr;
        if (is_asked)
            *PUSH(scratch, asked) = realm->session;
        if (is_asked && goes_on)
            target_count_blocks(realms->tab, realm->session);
    }
    realms->tab->awaited = "the page and its workers to answer";
    bool ok = realms_await_answers(realms, error);
    FOR_EACH (realm, realms->all) {
        if ((*realm)->question)
            blocks_read((*realm)->question, add_function, work);
        (*realm)->question = nullptr;
    }
    arena_free(scratch);
    return ok;
}

bool script_work_discard(struct script_work *work, struct error *error)
{
    struct tab *tab = work->realms->tab;
    const struct cdp_call *call = target_ask_blocks(tab, work->realms->arena, tab->session);
    target_count_blocks(tab, tab->session);
    return tab_await_reply(tab, call, error);
}

static int busiest_first(const void *a, const void *b)
{
    const struct function_work *x = a, *y = b;
    int by_url = strcmp(x->url, y->url);
    return x->blocks != y->blocks ? (x->blocks < y->blocks ? 1 : -1) : by_url ? by_url : x->offset - y->offset;
}

function_work_list script_work_busiest(const struct script_work *work)
{
    const struct sample_log *log = work->realms->log;
    size_t count = work->functions.count;
    function_work_list all = {arena_copy(work->realms->arena, work->functions.items, count * sizeof *all.items), count},
                       kept = {};
    if (count)
        qsort(all.items, count, sizeof *all.items, busiest_first);
    FOR_EACH (function, all)
        if (kept.count < MAX_KEPT_FUNCTIONS)
            *PUSH(log->arena, kept) = (struct function_work){
                sample_log_clip(log, log->arena, function->name, MAX_NAME_BYTES),
                sample_log_clip(log, log->arena, function->url, MAX_URL_BYTES), function->offset, function->blocks};
    return kept;
}
