#include "plan/history.h"

#include "base/file.h"
#include "plan/baseline.h"

/* An artifact's report, which is freed once each of its results has a successor. */
struct generation {
    struct arena *arena;
    const struct report *report;
    size_t users;
};

struct entry {
    const char *id;
    struct generation *generation;
};

struct history {
    struct arena *arena;
    const char *folder;
    LIST(struct entry) entries;
};

static void release(struct generation *generation)
{
    if (generation && !--generation->users)
        arena_free(generation->arena);
}

static void close_history(void *subject)
{
    const struct history *history = subject;
    FOR_EACH (entry, history->entries)
        release(entry->generation);
}

struct history *history_new(struct arena *arena, struct error *error)
{
    struct history *history = NEW(arena, struct history);
    *history = (struct history){arena, folder_scratch(arena, error)};
    arena_defer(arena, close_history, history);
    return history->folder ? history : nullptr;
}

static void take_results(struct history *history, struct generation *generation)
{
    FOR_EACH (result, generation->report->results) {
        if (!result->series.passed)
            continue;
        struct entry *entry = FIND(history->entries, result->id);
        if (!entry)
            *(entry = PUSH(history->arena, history->entries)) =
                (struct entry){arena_strdup(history->arena, result->id)};
        generation->users++;
        release(entry->generation);
        entry->generation = generation;
    }
}

bool history_add(struct history *history, const char *artifact, struct error *error)
{
    struct arena *arena = arena_new();
    const struct stored *stored = stored_open_current(arena, artifact, error);
    struct generation *generation = NEW(arena, struct generation);
    *generation = (struct generation){arena, stored ? stored->report : nullptr, 1};
    bool ok = stored && baseline_import(&(struct file_store){arena, history->folder}, stored, IMPORT_CANDIDATE, error);
    if (ok)
        take_results(history, generation);
    release(generation);
    return ok;
}

struct stored *history_baseline(const struct history *history, struct arena *arena, const string_list *ids)
{
    struct report *joined = nullptr;
    FOR_EACH (entry, history->entries) {
        const struct report *report = entry->generation->report;
        if (!FIND(*ids, entry->id))
            continue;
        if (!joined) {
            joined = arena_copy(arena, report, sizeof *report);
            joined->results = (typeof(joined->results)){};
            joined->shader_sources = (pair_list){};
        }
        /* A copy, since a job makes its baseline's paths point into its own memory. */
        shape_read(&(struct reader){arena, "", &(struct error){}, .salvage = true}, &result_shape,
                   json_own(arena, shape_write(&result_shape, FIND(report->results, entry->id))),
                   PUSH(arena, joined->results));
        FOR_EACH (source, report->shader_sources)
            *PUSH(arena, joined->shader_sources) = *source;
    }
    return joined
               ? arena_copy(arena, &(struct stored){"the run before", history->folder, joined}, sizeof(struct stored))
               : nullptr;
}
