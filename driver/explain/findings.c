#include "explain/findings.h"

#include <math.h>
#include <string.h>

#include "base/line_diff.h"
#include "base/redact.h"
#include "base/text.h"
#include "explain/resource_pairs.h"

constexpr int MAX_OF_A_KIND = 10;
constexpr int MAX_DIFF_LINES = 60;
constexpr int MAX_ADDED_LINES = 25;
constexpr int MAX_VALUE_BYTES = 120;
/* Less alike than this, two shaders are not versions of one. */
constexpr double LEAST_SHADER_SIMILARITY = 0.5;

struct finder {
    struct arena *arena, *scratch;
    struct result *result;
    const struct series *old, *new;
    size_t count; /* of the present kind */
};

static void add_change(struct arena *arena, struct result *result, const char *name)
{
    if (FIND(result->changes, name))
        return;
    *PUSH(arena, result->changes) = (struct change){name, .percent = NAN, NAN, NAN, NAN, NAN};
}

void find_changes(struct arena *arena, struct result *result)
{
    FOR_EACH (summary, result->series.summary)
        add_change(arena, result, summary->name);
    FOR_EACH (summary, result->baseline->summary)
        add_change(arena, result, summary->name);
    FOR_EACH (change, result->changes) {
        struct summary_pair pair = series_like_with_like(result->baseline, &result->series, change->name);
        change->old = pair.old ? pair.old->median : NAN;
        change->new = pair.new ? pair.new->median : NAN;
        if (isnan(change->percent))
            change->percent = change_of_medians(change);
    }
}

/* Returns null once there are enough of the kind. */
[[gnu::format(printf, 3, 4)]] static struct finding *add(struct finder *finder, enum finding_kind kind,
                                                         const char *format, ...)
{
    if (finder->count++ >= MAX_OF_A_KIND)
        return nullptr;
    va_list arguments;
    va_start(arguments, format);
    struct finding *finding = PUSH(finder->arena, finder->result->findings);
    *finding = (struct finding){kind, arena_vprintf(finder->arena, format, arguments)};
    va_end(arguments);
    return finding;
}

static void end_kind(struct finder *finder, enum finding_kind kind, const char *noun)
{
    size_t count = finder->count;
    finder->count = 0;
    if (count > MAX_OF_A_KIND)
        add(finder, kind, "and %zu more %s", count - MAX_OF_A_KIND, noun);
    finder->count = 0;
}

static void find_errors(struct finder *finder)
{
    struct table known = {};
    const struct series *sides[] = {finder->old, finder->new};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        FOR_EACH (sample, sides[side]->samples) {
            for (int kind = 0; kind < FAULT_KIND_COUNT; kind++) {
                FOR_EACH (fault, sample->errors[kind]) {
                    if (side && kind != KIND_JOURNEY && !table_get(&known, fault->message))
                        add(finder, FINDING_ERROR, "new %s error: %s", fault_kind_names[kind], fault->message);
                    table_set(finder->scratch, &known, fault->message, fault);
                }
            }
        }
    }
    end_kind(finder, FINDING_ERROR, "new errors");
}

static const char *short_json(struct finder *finder, const cJSON *json)
{
    return json ? redact_clip(finder->scratch, json_print(finder->scratch, json), MAX_VALUE_BYTES) : "absent";
}

static void find_expectations(struct finder *finder)
{
    for (size_t i = 0; finder->old->samples.count && i < finder->old->samples.items[0].expectations.count; i++) {
        const struct expectation *old = series_steady_expectation(finder->old, i),
                                 *new = series_steady_expectation(finder->new, i);
        if (old && new && text_equal(old->of, new->of) && !cJSON_Compare(old->saw, new->saw, true))
            add(finder, FINDING_EXPECTATION, "`%s` was %s, and is now %s", new->of, short_json(finder, old->saw),
                short_json(finder, new->saw));
    }
    end_kind(finder, FINDING_EXPECTATION, "expectations");
}

static void find_counts(struct finder *finder)
{
    FOR_EACH (summary, finder->new->summary) {
        struct summary_pair pair = series_like_with_like(finder->old, finder->new, summary->name);
        const struct summary *old = pair.old, *new = pair.new;
        if (!old || !new || new->info.kind != METRIC_COUNT || (new->min <= old->max && old->min <= new->max))
            continue;
        const char *unit = new->info.unit,
                   *step = metric_format(finder->scratch, fabs(new->median - old->median), unit);
        add(finder, FINDING_COUNT, "%s %s by %s to %s", new->name, new->median > old->median ? "rose" : "fell", step,
            metric_format(finder->scratch, new->median, unit));
    }
    end_kind(finder, FINDING_COUNT, "counts");
}

/* three.js and luma.gl name their shaders. */
static const char *shader_title(struct finder *finder, const struct shader *shader, const char *source)
{
    static const char marker[] = "#define SHADER_NAME ";
    const char *name = strstr(source, marker);
    name = name ? name + strlen(marker) : "";
    int length = (int)fmin(60, (double)strcspn(name, "\r\n"));
    return arena_printf(finder->scratch, "%s shader %.*s", shader->stage, length ? length : 8,
                        length ? name : shader->sha256);
}

static void find_shaders(struct finder *finder, const struct table *sources)
{
    LIST(struct shader) gone = {};
    FOR_EACH (shader, finder->old->shaders)
        if (!FIND(finder->new->shaders, shader->sha256))
            *PUSH(finder->scratch, gone) = *shader;
    FOR_EACH (shader, finder->new->shaders) {
        if (FIND(finder->old->shaders, shader->sha256))
            continue;
        const char *source = text_or(table_get(sources, shader->sha256), ""), *old_source = "";
        struct shader *nearest = nullptr;
        double best = LEAST_SHADER_SIMILARITY;
        for (size_t i = 0; i < gone.count && finder->count < MAX_OF_A_KIND; i++) {
            const char *candidate = text_or(table_get(sources, gone.items[i].sha256), "");
            double similarity = text_equal(gone.items[i].stage, shader->stage) ? line_similarity(candidate, source) : 0;
            if (similarity >= best) {
                best = similarity;
                nearest = &gone.items[i];
                old_source = candidate;
            }
        }
        struct finding *finding = add(finder, FINDING_SHADER, "%s %s", shader_title(finder, shader, source),
                                      nearest ? "changed" : "was added");
        if (finding) {
            finding->detail = line_diff(finder->arena, old_source, source, nearest ? MAX_DIFF_LINES : MAX_ADDED_LINES);
            finding->is_edit = nearest != nullptr;
        }
        if (nearest)
            *nearest = gone.items[--gone.count];
    }
    FOR_EACH (shader, gone)
        add(finder, FINDING_SHADER, "%s is no longer compiled",
            shader_title(finder, shader, text_or(table_get(sources, shader->sha256), "")));
    end_kind(finder, FINDING_SHADER, "shaders");
}

static void find_resources(struct finder *finder)
{
    struct arena *scratch = finder->scratch;
    resource_pair_list pairs = pair_resources(scratch, finder->old, finder->new);
    FOR_EACH (pair, pairs) {
        const struct resource *old = pair->old, *new = pair->new;
        if (!new)
            add(finder, FINDING_RESOURCE, "%s is no longer loaded", old->url);
        else if (!old)
            add(finder, FINDING_RESOURCE, "%s is newly loaded (%s)", new->url,
                metric_format(scratch, new->bytes, "bytes"));
        else if (resource_differs(pair))
            add(finder, FINDING_RESOURCE, "%s changed (%s)%s%s", new->url,
                new->bytes == old->bytes ? "same size" : arena_printf(scratch, "%+.0f bytes", new->bytes - old->bytes),
                text_equal(old->url, new->url) ? "" : ", and was ", text_equal(old->url, new->url) ? "" : old->url);
    }
    end_kind(finder, FINDING_RESOURCE, "resources");
}

static const char *missing_from(struct finder *finder, const cJSON *all, const cJSON *others)
{
    string_list names = {};
    struct table present = {};
    const cJSON *name = nullptr;
    cJSON_ArrayForEach (name, others)
        table_set(finder->scratch, &present, json_string(name, ""), name);
    cJSON_ArrayForEach (name, all)
        if (!table_get(&present, json_string(name, "")))
            *PUSH(finder->scratch, names) = json_string(name, "");
    return names.count ? text_join(finder->scratch, &names, ", ") : "none";
}

static void find_webgl(struct finder *finder, const cJSON *old, const cJSON *new)
{
    for (const cJSON *value = cJSON_IsObject(old) && cJSON_IsObject(new) ? new->child : nullptr; value;
         value = value->next) {
        const cJSON *before = json_get(old, value->string);
        if (cJSON_IsObject(value))
            find_webgl(finder, before, value);
        else if (cJSON_IsArray(value) && !cJSON_Compare(before, value, true))
            add(finder, FINDING_WEBGL, "WebGL %s gained: %s; lost: %s", value->string,
                missing_from(finder, value, before), missing_from(finder, before, value));
        else if (!cJSON_Compare(before, value, true))
            add(finder, FINDING_WEBGL, "WebGL %s was %s, and is now %s", value->string, short_json(finder, before),
                short_json(finder, value));
    }
}

void find_causes(struct arena *arena, struct result *result, const struct table *shader_sources)
{
    struct finder finder = {arena, arena_new(), result, result->baseline, &result->series};
    find_errors(&finder);
    find_expectations(&finder);
    find_counts(&finder);
    find_shaders(&finder, shader_sources);
    find_resources(&finder);
    find_webgl(&finder, finder.old->webgl, finder.new->webgl);
    arena_free(finder.scratch);
}
