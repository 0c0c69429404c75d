#include "judge/comparability.h"

#include <string.h>

#include "base/table.h"
#include "base/text.h"

static void hold(struct arena *arena, string_list *differences, const char *field, const char *old, const char *new)
{
    if (!text_equal(old, new))
        *PUSH(arena, *differences) =
            arena_printf(arena, "%s: %s, then %s", field, text_or(old, "absent"), text_or(new, "absent"));
}

static void hold_number(struct arena *arena, string_list *differences, const char *field, int old, int new)
{
    hold(arena, differences, field, arena_printf(arena, "%d", old), arena_printf(arena, "%d", new));
}

string_list differences_for_pixels(struct arena *arena, const struct environment *old, const struct environment *new)
{
    string_list differences = {};
    /* A run of commands alone has no browser, and nothing of it depends on one. */
    if (old->browser && new->browser) {
        hold_number(arena, &differences, "browserMajor", old->browser_major, new->browser_major);
        hold(arena, &differences, "renderer", old->renderer, new->renderer);
    }
    return differences;
}

string_list differences_of_machines(struct arena *arena, const struct environment *old, const struct environment *new)
{
    string_list differences = differences_for_pixels(arena, old, new);
    hold(arena, &differences, "platform", old->host.platform, new->host.platform);
    hold(arena, &differences, "kernelRelease", old->host.kernel_release, new->host.kernel_release);
    hold(arena, &differences, "architecture", old->host.architecture, new->host.architecture);
    hold(arena, &differences, "cpuModel", old->host.cpu_model, new->host.cpu_model);
    hold_number(arena, &differences, "cpuCount", old->host.cpu_count, new->host.cpu_count);
    hold(arena, &differences, "mode", old->mode, new->mode);
    hold(arena, &differences, "runnerImage", old->runner_image, new->runner_image);
    return differences;
}

static const char *start_of(struct arena *arena, const char *text, size_t length)
{
    return text ? arena_strndup(arena, text, strnlen(text, length)) : nullptr;
}

const char *runtime_major(struct arena *arena, const char *runtime)
{
    return start_of(arena, runtime, strcspn(text_or(runtime, ""), "."));
}

string_list differences_for_timings(struct arena *arena, const struct report *old, const struct report *new)
{
    constexpr int SHORT_HASH = 12;
    /* With no times, the machine does not matter. */
    auto differences_of = new->methodology.quick ? differences_for_pixels : differences_of_machines;
    string_list differences = differences_of(arena, &old->environment, &new->environment);
    if (old->methodology.quick && !new->methodology.quick)
        *PUSH(arena, differences) = "methodology.quick: the baseline has no timings";
    hold_number(arena, &differences, "schemaVersion", old->schema_version, new->schema_version);
    if (!text_equal(old->corpus.sha256, new->corpus.sha256))
        *PUSH(arena, differences) = arena_printf(arena, "corpus.sha256: %s, then %s",
                                                 start_of(arena, text_or(old->corpus.sha256, "absent"), SHORT_HASH),
                                                 start_of(arena, text_or(new->corpus.sha256, "absent"), SHORT_HASH));
    struct table by_id = {};
    FOR_EACH (result, old->results)
        table_set(arena, &by_id, result->id, result);
    FOR_EACH (result, new->results) {
        bool merged = old->shard_environments.count || new->shard_environments.count;
        const struct result *before = table_get(&by_id, result->id);
        string_list of_shards = before && merged ? differences_of(arena, report_environment_of(old, before),
                                                                  report_environment_of(new, result))
                                                 : (string_list){};
        FOR_EACH (difference, of_shards)
            if (!FIND(differences, *difference))
                *PUSH(arena, differences) = *difference;
        if (before && result->is_command)
            hold(arena, &differences, arena_printf(arena, "the runtime of %s", result->id),
                 runtime_major(arena, before->series.runtime), runtime_major(arena, result->series.runtime));
    }
    return differences;
}
