#include "measure/function_tally.h"

#include <stdlib.h>
#include <string.h>

#include "measure/origins.h"

void function_tally_add(struct function_tally *tally, struct origin origin, double amount)
{
    /* The blocks of a function come one after another. */
    struct tally_entry *entry = tally->entries.count ? tally->entries.items[tally->entries.count - 1] : nullptr;
    if (!entry || !origin_is_same(&entry->work.origin, &origin)) {
        const char *key = arena_printf(tally->arena, "%d:%d %s %s", origin.is_minified ? origin.line : -1,
                                       origin.column, origin.function, origin.file);
        if (!(entry = table_get(&tally->by_function, key))) {
            entry = *PUSH(tally->arena, tally->entries) = NEW(tally->arena, struct tally_entry);
            table_set(tally->arena, &tally->by_function, key, entry);
        }
    }
    if (!entry->work.origin.file || amount > entry->most ||
        (amount == entry->most && origin.line < entry->work.origin.line)) {
        entry->work.origin = origin;
        entry->most = amount;
    }
    entry->work.amount += amount;
}

static int busiest_first(const void *a, const void *b)
{
    const struct function_work *x = &(*(struct tally_entry *const *)a)->work,
                               *y = &(*(struct tally_entry *const *)b)->work;
    if (x->amount != y->amount)
        return x->amount < y->amount ? 1 : -1;
    int by_file = strcmp(x->origin.file, y->origin.file);
    return by_file                            ? by_file
           : x->origin.line != y->origin.line ? x->origin.line - y->origin.line
                                              : x->origin.column - y->origin.column;
}

function_work_list function_tally_busiest(struct function_tally *tally, const struct sample_log *log)
{
    function_work_list kept = {};
    int of_user = 0, of_packages = 0;
    if (tally->entries.count)
        qsort(tally->entries.items, tally->entries.count, sizeof(struct tally_entry *), busiest_first);
    FOR_EACH (entry, tally->entries) {
        const struct function_work *work = &(*entry)->work;
        int *count = package_of(tally->arena, work->origin.file) ? &of_packages : &of_user;
        if (++*count <= MAX_LISTED_FUNCTIONS)
            *PUSH(log->arena, kept) = (struct function_work){origin_keep(log, work->origin), work->amount};
    }
    return kept;
}
