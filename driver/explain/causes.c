#include "explain/causes.h"

#include <stdlib.h>
#include <string.h>

#include "base/redact.h"
#include "base/text.h"
#include "explain/changed_code.h"
#include "explain/download.h"
#include "explain/drawers.h"
#include "explain/pictures.h"
#include "explain/script_growth.h"
#include "explain/stacks.h"
#include "explain/times.h"

constexpr int MAX_CAUSES = 20;
constexpr int MAX_CAUSE_BYTES = 400;

/* Each looks for itself whether it has anything to explain. */
static void (*const explainers[])(struct inquiry *) = {
    explain_faults,
    explain_pictures,
    explain_drawers,
    explain_restlessness,
    explain_script_work,
    explain_times,
    explain_download,
    /* It goes by what the others have found. */
    explain_changed_code,
};

static int largest_first(const void *a, const void *b)
{
    const struct cause *x = a, *y = b;
    return x->size != y->size ? (x->size < y->size ? 1 : -1) : strcmp(x->text, y->text);
}

static void explain_result(struct arena *arena, const struct report *report, struct scene_files scenes,
                           struct result *result)
{
    struct inquiry inquiry = {arena_new(), result, result->pairing == PAIRING_REDEFINED ? nullptr : result->baseline,
                              &result->series, scenes};
    FOR_EACH (item, report->items)
        if ((item->level == LEVEL_WARNING || item->level == LEVEL_FAILURE) && text_equal(item->scenario_id, result->id))
            *PUSH(inquiry.arena, inquiry.items) = *item;
    for (size_t i = 0; inquiry.items.count && i < COUNT_OF(explainers); i++)
        explainers[i](&inquiry);
    if (inquiry.causes.count)
        qsort(inquiry.causes.items, inquiry.causes.count, sizeof *inquiry.causes.items, largest_first);
    result->causes = (string_list){};
    FOR_EACH (cause, inquiry.causes)
        if (result->causes.count < MAX_CAUSES)
            *PUSH(arena, result->causes) =
                arena_strdup(arena, redact_clip(inquiry.arena, cause->text, MAX_CAUSE_BYTES));
    arena_free(inquiry.arena);
}

void explain_report(struct arena *arena, struct report *report, struct scene_files scenes)
{
    FOR_EACH (result, report->results)
        explain_result(arena, report, scenes, result);
}
