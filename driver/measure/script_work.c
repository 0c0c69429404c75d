#include "measure/script_work.h"

#include "base/text.h"
#include "measure/function_tally.h"
#include "measure/origins.h"
#include "measure/script_files.h"
#include "measure/script_modules.h"

constexpr int MAX_BLOBS = 20;
constexpr int MAX_PACKAGES = 100;
constexpr int MAX_NAME_BYTES = 100;

struct reading {
    struct script_work *work;
    struct realm *realm;
};

static void add_function(void *context, const struct covered_function *given)
{
    const struct reading *reading = context;
    struct script_work *work = reading->work;
    struct arena *arena = work->realms->arena;
    const char *url = text_starts_with(given->url, "data:") ? "data:" : given->url,
               *key = arena_printf(arena, "%d %s %s", given->offset, given->name, url);
    if (text_starts_with(url, "blob:") && work->blobs.count < MAX_BLOBS && !FIND(work->blobs, url))
        *PUSH(arena, work->blobs) =
            (struct blob_script){arena_strdup(arena, url), reading->realm, arena_strdup(arena, given->script_id)};
    struct covered_function *function = table_get(&work->by_place, key);
    if (!function) {
        function = *PUSH(arena, work->functions) = NEW(arena, struct covered_function);
        *function =
            (struct covered_function){arena_strdup(arena, url), arena_strdup(arena, given->name), given->offset};
        table_set(arena, &work->by_place, key, function);
    }
    size_t known = function->blocks.count;
    FOR_EACH (block, given->blocks) {
        size_t i = 0;
        while (i < known && function->blocks.items[i].offset != block->offset)
            i++;
        if (i < known)
            function->blocks.items[i].count += block->count;
        else
            *PUSH(arena, function->blocks) = *block;
        work->total += block->count;
    }
}

static const struct cdp_call *ask_and_go_on(struct tab *tab, struct arena *arena, const char *session)
{
    const struct cdp_call *call = target_ask_blocks(tab, arena, session);
    target_count_blocks(tab, session);
    return call;
}

/* The text of a blob can be had only from a target that still runs it. */
static bool read_blobs(struct script_work *work, struct error *error)
{
    struct realms *realms = work->realms;
    for (size_t i = 0; i < work->blobs.count; i++) {
        struct blob_script *blob = &work->blobs.items[i];
        if (blob->realm->gone)
            continue;
        FOR_EACH (realm, realms->all)
            (*realm)->question = nullptr;
        blob->realm->question = blob->source =
            target_ask_source(realms->tab, realms->arena, blob->realm->session, blob->script_id);
        if (!realms_await_answers(realms, error))
            return false;
    }
    return true;
}

bool script_work_update(struct script_work *work, bool goes_on, struct error *error)
{
    struct realms *realms = work->realms;
    struct arena *scratch = arena_new();
    bool ok = realms_ask_targets(realms, scratch, goes_on ? ask_and_go_on : target_ask_blocks, error);
    FOR_EACH (realm, realms->all) {
        if ((*realm)->question)
            blocks_read((*realm)->question, add_function, &(struct reading){work, *realm});
        (*realm)->question = nullptr;
    }
    arena_free(scratch);
    return ok && (goes_on || read_blobs(work, error));
}

bool script_work_ask_uncounted(struct script_work *work, const char *question, const struct cdp_call **call,
                               struct error *error)
{
    struct realms *realms = work->realms;
    struct realm *top = realms->top;
    /* One thread answers the three in turn, so nothing waits in between. */
    struct arena *scratch = arena_new();
    const struct cdp_call *before = target_ask_blocks(realms->tab, scratch, top->session);
    *call = realm_ask(realms, top, question);
    bool ok = tab_await_reply(realms->tab, ask_and_go_on(realms->tab, scratch, top->session), error);
    if (ok)
        blocks_read(before, add_function, &(struct reading){work, top});
    arena_free(scratch);
    return ok;
}

static void record_packages(const struct sample_log *log, const struct function_tally *tally)
{
    metric_list *packages = &log->sample->packages;
    metric_list all = {};
    FOR_EACH (entry, tally->entries) {
        const char *package = package_of(tally->arena, (*entry)->work.origin.file);
        if (package && (all.count < MAX_PACKAGES || FIND(all, package)))
            metric_add(tally->arena, &all, package, (*entry)->work.amount);
    }
    FOR_EACH (package, all)
        metric_add(log->arena, packages, sample_log_clip(log, tally->arena, package->name, MAX_NAME_BYTES),
                   package->value);
}

static void record_scripts(const struct script_work *work, struct arena *scratch, struct sampler *sampler)
{
    struct table known = {};
    string_list urls = {}, files = {};
    FOR_EACH (function, work->functions) {
        const char *url = (*function)->url;
        if (table_get(&known, url))
            continue;
        table_set(scratch, &known, url, url);
        *PUSH(scratch, urls) = url;
        if (!text_starts_with(url, "blob:"))
            *PUSH(scratch, files) = url;
    }
    FOR_EACH (blob, work->blobs)
        if (*source_read(blob->source))
            script_file_add_blob(sampler->site, blob->url, source_read(blob->source), &files);
    FOR_EACH (url, urls)
        script_modules_record(sampler->site, work->realms->log, *url, sampler->series);
}

void script_work_record(const struct script_work *work, struct sampler *sampler)
{
    const struct sample_log *log = work->realms->log;
    struct function_tally tally = {arena_new()};
    record_scripts(work, tally.arena, sampler);
    FOR_EACH (entry, work->functions) {
        const struct covered_function *function = *entry;
        FOR_EACH (block, function->blocks)
            function_tally_add(
                &tally, origin_at_offset(sampler->site, function->name, function->url, function->offset, block->offset),
                block->count);
    }
    log->sample->functions = function_tally_busiest(&tally, log);
    record_packages(log, &tally);
    arena_free(tally.arena);
}
