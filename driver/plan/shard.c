#include "plan/shard.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"

struct load {
    const char *id;
    double ms;
    size_t index;
};

static int longest_first(const void *a, const void *b)
{
    const struct load *x = a, *y = b;
    return x->ms != y->ms ? (x->ms < y->ms) - (x->ms > y->ms) : strcmp(x->id, y->id);
}

const int *shard_assign(struct arena *arena, const struct corpus *corpus, const struct report *earlier,
                        struct shard *shard)
{
    size_t count = corpus->scenarios.count;
    struct table durations = {};
    double mean_ms = 0;
    for (size_t i = 0; earlier && i < earlier->results.count; i++) {
        table_set(arena, &durations, earlier->results.items[i].id, &earlier->results.items[i].duration_ms);
        mean_ms += earlier->results.items[i].duration_ms / (double)earlier->results.count;
    }
    struct load *loads = NEW_ARRAY(arena, struct load, count);
    for (size_t i = 0; i < count; i++) {
        const double *known = table_get(&durations, corpus->scenarios.items[i].id);
        loads[i] = (struct load){corpus->scenarios.items[i].id, 1 + (known ? *known : mean_ms), i};
    }
    qsort(loads, count, sizeof *loads, longest_first);
    int *owners = NEW_ARRAY(arena, int, count);
    double *totals = NEW_ARRAY(arena, double, (size_t)shard->count);
    struct buffer plan = {};
    for (size_t i = 0; i < count; i++) {
        int emptiest = 0;
        for (int other = 1; other < shard->count; other++)
            emptiest = totals[other] < totals[emptiest] ? other : emptiest;
        totals[emptiest] += loads[i].ms;
        owners[loads[i].index] = emptiest + 1;
        buffer_printf(&plan, "%s %d\n", loads[i].id, emptiest);
    }
    shard->plan_sha256 = digest_text(arena, buffer_finish(&plan, arena));
    return owners;
}
