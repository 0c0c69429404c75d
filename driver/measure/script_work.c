#include "measure/script_work.h"

#include "base/text.h"
#include "measure/function_tally.h"
#include "measure/origins.h"
#include "measure/script_files.h"
#include "measure/script_modules.h"

constexpr int MAX_PACKAGES = 100;
constexpr int MAX_NAME_BYTES = 100;

static void add_function(void *context, const struct covered_function *given)
{
    struct script_work *work = context;
    struct arena *arena = work->realms->arena;
    const char *url = script_lasting_url(given->url),
               *key = arena_printf(arena, "%d %s %s", given->offset, given->name, url);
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

void script_work_record(const struct script_work *work, struct sampler *sampler)
{
    const struct sample_log *log = work->realms->log;
    struct function_tally tally = {arena_new()};
    struct table urls = {};
    FOR_EACH (entry, work->functions) {
        const struct covered_function *function = *entry;
        FOR_EACH (block, function->blocks)
            function_tally_add(
                &tally, origin_at_offset(sampler->site, function->name, function->url, function->offset, block->offset),
                block->count);
        if (!table_get(&urls, function->url))
            script_modules_record(sampler->site, log, function->url, sampler->series);
        table_set(tally.arena, &urls, function->url, function);
    }
    log->sample->functions = function_tally_busiest(&tally, log);
    record_packages(log, &tally);
    arena_free(tally.arena);
}
