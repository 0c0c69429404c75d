#include "artifact/report_json.h"

#include <string.h>

#include "base/parallel.h"
#include "base/text.h"

constexpr int MAX_LISTED_HITS = 10;
constexpr int SCENARIO_DEPTH = 2;

struct batch {
    struct arena *arena;
    const secret_list *secrets;
    struct result *results;
    size_t first, end;
    const char **texts;
    string_list hits;
    struct error error;
};

static const char *without_angles(struct arena *arena, const char *json)
{
    return strchr(json, '<') ? text_replace(arena, json, "<", "\\u003c") : json;
}

/* Redacts the tree, and if that changed it, reads `value` back from it. */
static bool scan(struct batch *batch, const struct shape *shape, cJSON *json, const char *place, void *value)
{
    struct arena *scratch = arena_new();
    string_list paths = redact_json_as(scratch, REDACT_FILE, batch->secrets, json);
    FOR_EACH (path, paths)
        *PUSH(batch->arena, batch->hits) = arena_printf(batch->arena, "report.json %s%s", place, *path + 1);
    arena_free(scratch);
    return !paths.count || shape_read(&(struct reader){batch->arena, "report.json", &batch->error, .lenient = true},
                                      shape, json, memset(value, 0, shape->size));
}

static void print_batch(void *subject)
{
    struct batch *batch = subject;
    for (size_t i = batch->first; i < batch->end && !batch->error.kind; i++) {
        cJSON *json = shape_write(&result_shape, &batch->results[i]);
        if (scan(batch, &result_shape, json, arena_printf(batch->arena, "$.scenarios[%zu]", i), &batch->results[i]))
            batch->texts[i] = without_angles(batch->arena, json_print_nested(batch->arena, json, SCENARIO_DEPTH));
        cJSON_Delete(json);
    }
}

static cJSON *head_of(struct arena *arena, const struct report *report)
{
    struct report head = *report;
    head.results.count = 0;
    return json_own(arena, shape_write(&report_shape, &head));
}

static void fail_for_credentials(struct arena *arena, struct report *report, string_list hits)
{
    report->safe = !hits.count;
    report->unsafe_paths = hits;
    for (size_t i = 0; i < hits.count && i < MAX_LISTED_HITS; i++)
        report_add(arena, report, nullptr, GATE_SAFETY, LEVEL_FAILURE,
                   "a credential was found and removed at %s. Supply secrets as ${env:NAME}", hits.items[i]);
}

static void join(struct arena *arena, const struct report *report, const char **texts, text_parts *text)
{
    static const char opening[] = "\n  \"scenarios\": [";
    const char *head = without_angles(arena, json_print_pretty(arena, head_of(arena, report)));
    const char *rest = strstr(head, opening) + strlen(opening);
    *PUSH(arena, *text) = arena_strndup(arena, head, (size_t)(rest - head));
    for (size_t i = 0; i < report->results.count; i++) {
        *PUSH(arena, *text) = i ? ",\n    " : "\n    ";
        *PUSH(arena, *text) = texts[i];
    }
    *PUSH(arena, *text) = report->results.count ? "\n  " : "";
    *PUSH(arena, *text) = rest;
}

bool report_json(struct arena *arena, struct report *report, const secret_list *secrets, string_list hits,
                 text_parts *text, struct error *error)
{
    typeof(report->results) results = report->results;
    const char **texts = NEW_ARRAY(arena, const char *, results.count);
    struct batch batches[] = {{arena, secrets, results.items, 0, results.count / 2, texts, hits},
                              {arena_child(arena), secrets, results.items, results.count / 2, results.count, texts}};
    parallel_pair(print_batch, &batches[0], &batches[1]);
    if (batches[0].error.kind || batches[1].error.kind ||
        !scan(batches, &report_shape, head_of(arena, report), "$", report)) {
        *error = batches[!batches[0].error.kind].error;
        return false;
    }
    report->results = results;
    FOR_EACH (hit, batches[1].hits)
        *PUSH(arena, batches[0].hits) = *hit;
    fail_for_credentials(arena, report, batches[0].hits);
    join(arena, report, texts, text);
    return true;
}
